#pragma once

#include "tests/chaos/run/checker.hpp"
#include "tests/chaos/run/guest_bot.hpp"
#include "tests/chaos/run/injection.hpp"
#include "tests/chaos/run/watcher.hpp"

namespace gloam::chaos {

struct Outcome {
  std::array<int, fault_names.size()> faults{};
  std::vector<Diary> diaries;
  int reconnections = 0;
  std::vector<SeenTurn> seen_turns;
  int refused_watchers = 0;
  std::vector<Resumption> resumptions;
  /// Holds the problems met while playing, before the checker has run.
  Problems problems;
};

struct RunPlan {
  std::uint32_t seed = 0;
  int fault_count = 0;
  std::size_t bot_count = 4;
  /// Is called for each fault as it is injected.
  std::function<void(const Fault&)> on_fault = [](const Fault&) {};
  /// Is called every 10 ms or so, and may throw to cancel the run.
  std::function<void()> on_tick = [] {};
};

/// Has bots play and watch through the plan's faults and then to their endings, and awaits the
/// verdicts and the tournaments' closes.
Outcome play_through_faults(Deployment& deployment, const RunPlan& plan);

}  // namespace gloam::chaos
