#pragma once

#include "daemon/base/scheduling/scheduler.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/limits/limiter.hpp"
#include "web-scoreboard/node/node_channel.hpp"

namespace gloam::web {

/// Reports the site's figures to the server ten times a second, and keeps what the answers say. It
/// stops the loop when the server has gone.
class NodeReporter {
 public:
  using OnState = std::function<void(const daemon::NodeState&)>;

  /// Blocks until the archive has the current engine.
  NodeReporter(daemon::Loop& loop, const NodeChannel& node, daemon::EngineArchive& archive,
               const daemon::Scheduler& scheduler, const daemon::Limiter& limiter);

  /// Calls back with a state that is newer than this call.
  void ask(bool wants_metrics, OnState on_state);
  const daemon::Overload& overload() const { return overload_; }
  bool is_draining() const { return is_draining_; }
  /// Whether the server has answered lately, and its loop was not stuck.
  bool is_serving() const {
    return std::chrono::steady_clock::now() - served_at_ < std::chrono::milliseconds(1200);
  }
  void on_drain(daemon::Task task) { on_drain_ = std::move(task); }

  void on_reload(std::function<void(const daemon::SiteTerms&)> take) {
    on_reload_ = std::move(take);
  }

  void count_answer(int status) { ++report_.answers.at(std::clamp(status / 100, 1, 5) - 1); }
  std::shared_ptr<void> hold_answer() const { return answers_under_way_; }
  std::shared_ptr<void> hold_watcher() const { return watchers_; }

 private:
  void send_report();
  void take_state();

  daemon::Loop& loop_;
  const NodeChannel& node_;
  daemon::EngineArchive& archive_;
  const daemon::Scheduler& scheduler_;
  const daemon::Limiter& limiter_;
  /// Each holder has a copy, which may outlive this object in the loop's queue.
  std::shared_ptr<void> answers_under_way_ = std::make_shared<int>();
  std::shared_ptr<void> watchers_ = std::make_shared<int>();
  daemon::DescriptorWatch watch_;
  daemon::Timer timer_;
  daemon::SiteReport report_;
  std::chrono::steady_clock::time_point next_bulletins_;
  std::chrono::steady_clock::time_point served_at_;
  /// Those who wait for the report that is under way, and for the next.
  std::optional<std::vector<OnState>> answering_;
  std::vector<OnState> waiting_;
  daemon::Overload overload_;
  bool is_draining_ = false;
  daemon::Task on_drain_;
  std::function<void(const daemon::SiteTerms&)> on_reload_;
};

}  // namespace gloam::web
