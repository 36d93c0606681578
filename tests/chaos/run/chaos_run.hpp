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
  std::vector<Glimpse> glimpses;
  int refused_watchers = 0;
  std::vector<Return> returns;
  /// Those met while playing. The checker has not looked yet.
  Problems problems;
};

struct RunPlan {
  std::uint32_t seed = 0;
  int fault_count = 0;
  std::size_t bot_count = 4;
  /// Told of each fault as it is injected.
  std::function<void(const Fault&)> on_fault = [](const Fault&) {};
  /// Asked often. Throws to call the run off.
  std::function<void()> on_tick = [] {};
};

/// Has bots play and watch through the plan's faults and then to their endings, and awaits the
/// verdicts and the tournaments' closes.
Outcome play_through_faults(Estate& estate, const RunPlan& plan);

}  // namespace gloam::chaos
