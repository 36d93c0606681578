#include "web-scoreboard/node/node_reporter.hpp"

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/limits/usage_counts.hpp"

namespace gloam::web {

NodeReporter::NodeReporter(daemon::Loop& loop, const NodeChannel& node,
                           daemon::EngineArchive& archive, const daemon::Scheduler& scheduler,
                           const daemon::Limiter& limiter)
    : loop_(loop),
      node_(node),
      archive_(archive),
      scheduler_(scheduler),
      limiter_(limiter),
      watch_(loop, node.descriptor()),
      timer_(loop) {
  send_report();
  take_state();
  timer_.start({}, [this] { send_report(); });
}

void NodeReporter::ask(bool wants_metrics, OnState on_state) {
  report_.wants_metrics = report_.wants_metrics || wants_metrics;
  waiting_.push_back(std::move(on_state));
  send_report();
}

void NodeReporter::send_report() {
  if (answering_) {
    return;
  }
  answering_ = std::exchange(waiting_, {});
  report_.answers_under_way = static_cast<std::uint32_t>(answers_under_way_.use_count() - 1);
  report_.watchers = static_cast<std::uint32_t>(watchers_.use_count() - 1);
  report_.viewers = static_cast<std::uint32_t>(limiter_.viewer_count());
  report_.knows_of_drain = is_draining_;
  report_.loads = scheduler_.loads();
  std::ranges::move(limiter_.loads(), std::back_inserter(report_.loads));
  if (const auto now = std::chrono::steady_clock::now(); now >= next_bulletins_) {
    next_bulletins_ = now + std::chrono::milliseconds(450);
    report_.bulletins = limiter_.usage()->take_bulletins(now);
  }
  node_.tell(std::exchange(report_, {}));
}

void NodeReporter::take_state() {
  const daemon::LocalMessage message =
      daemon::receive_message(node_.descriptor(), daemon::most_site_message_bytes);
  if (message.bytes.empty()) {
    loop_.post([this] { loop_.stop(); });
    return;
  }
  watch_.when_readable([this] { take_state(); });
  const std::vector<OnState> answered =
      std::exchange(answering_, std::nullopt).value_or(std::vector<OnState>());
  timer_.start(std::chrono::milliseconds(waiting_.empty() ? 100 : 0), [this] { send_report(); });
  const auto state = daemon::unpacked<daemon::NodeState>(message.bytes);
  overload_.adopt(state.overload);
  if (state.health != daemon::Health::stuck) {
    served_at_ = std::chrono::steady_clock::now();
  }
  if (state.terms && on_reload_) {
    on_reload_(*state.terms);
  }
  if (state.health == daemon::Health::draining && !std::exchange(is_draining_, true) && on_drain_) {
    on_drain_();
  }
  for (const auto& [node, text] : state.bulletins) {
    limiter_.usage()->hear(node, text, std::chrono::steady_clock::now());
  }
  for (const OnState& on_state : answered) {
    on_state(state);
  }
  archive_.sandbox().reaper()->sweep();
  if (message.descriptor) {
    archive_.adopt(
        daemon::Engine::load(archive_.sandbox(), daemon::read_memory_file(message.descriptor)));
  }
}

}  // namespace gloam::web
