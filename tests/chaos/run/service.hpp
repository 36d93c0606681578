#pragma once

#include "tests/chaos/run/schedule.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::chaos {

/// A process that is started again whenever it ends, as systemd would do.
class Service {
 public:
  Service(test::Words command, int stop_signal)
      : command_(std::move(command)), stop_signal_(stop_signal) {}
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service() { stop(stop_signal_); }

  /// Starts the process if it is down and a start is due.
  void restart_if_down();
  bool is_running() { return process_ && !process_->status(); }
  /// Call this only while the process runs.
  pid_t id() const { return process_->id(); }
  /// The standard output of its latest start.
  std::string greeting() const { return process_ ? process_->output() : ""; }
  /// The standard error of all its starts.
  std::string log() const { return earlier_logs_ + (process_ ? process_->errors() : ""); }

  /// The end of the log, for an error message.
  std::string log_tail() const;

  /// Sends SIGKILL. The service stays down until `release` is called.
  void kill();
  void release() { is_held_down_ = false; }

 private:
  void stop(int signal);

  test::Words command_;
  int stop_signal_;
  std::optional<test::Process> process_;
  std::string earlier_logs_;
  Clock::time_point next_start_;
  bool is_held_down_ = false;
};

}  // namespace gloam::chaos
