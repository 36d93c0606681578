#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/metrics/load.hpp"
#include "daemon/base/scheduling/lanes.hpp"
#include "daemon/base/scheduling/requester.hpp"
#include "daemon/base/system/refusal.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

using OnFailure = std::function<void(const Failure&)>;

class LaneRunner;

/// Permission to run an engine. The time until it is destroyed is charged to its requester.
class Turn {
 public:
  Turn(std::shared_ptr<LaneRunner> lane, std::uint64_t id) : lane_(std::move(lane)), id_(id) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn();

  /// Call this when a turn takes long, so that a frozen engine holds up nobody else.
  void release_slot();

 private:
  std::shared_ptr<LaneRunner> lane_;
  std::uint64_t id_;
};

/// Runs all work that would block a loop, and shares each kind of it fairly among addresses and
/// accounts. A process has one, which any thread may use, normally through `Workers`.
class Scheduler {
 public:
  struct Job {
    Loop* loop = nullptr;
    Requester requester;
    /// Runs on a worker thread. The task that it returns runs on the loop.
    std::function<Task(sql::Connection&)> work;
    /// Runs on the loop, in place of `work`, if the lane gives turns.
    std::function<void(std::shared_ptr<Turn>)> on_turn;
    /// Runs on the loop if the job throws, is refused, or is dropped since its requester has gone.
    OnFailure failed;
  };

  /// Makes the connection of one worker.
  using Connect = std::function<sql::Connection(bool is_browsing)>;
  static Connect connecting_to(const std::string& database_url);

  /// `is_spared` tells which addresses are free of the limits by address.
  Scheduler(const Connect& connect, const std::vector<LaneSettings>& lanes,
            std::function<bool(const Peer&)> is_spared = {});

  /// Jobs run only while the result is kept. Destroying it waits for the running jobs and drops the
  /// rest, so destroy it before anything that jobs use.
  [[nodiscard]] std::shared_ptr<void> start();

  void submit(Lane lane, Job job);
  /// Returns the loads of the lanes that clients use.
  std::vector<Load> loads() const;

 private:
  std::function<bool(const Peer&)> is_spared_;
  std::vector<std::shared_ptr<LaneRunner>> lanes_;
};

}  // namespace gloam::daemon
