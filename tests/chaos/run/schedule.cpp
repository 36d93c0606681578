#include "tests/chaos/run/schedule.hpp"

namespace gloam::chaos {
namespace {

using namespace std::chrono_literals;

// A few faults outlast an engine's answer and a heartbeat (5 s), an idle transaction (10 s) and a
// statement (20 s). The first faults of a run are never long, to keep a short run short.
Milliseconds draw_duration(Dice& dice, bool may_be_long) {
  const std::uint32_t roll = dice.below(400);
  if (may_be_long && roll == 0) {
    return dice.between(21s, 23s);
  }
  if (may_be_long && roll <= 5) {
    return dice.between(5500ms, 12s);
  }
  return roll % 3 == 0 ? dice.between(400ms, 1200ms) : dice.between(20ms, 400ms);
}

FaultKind draw_kind(Dice& dice, std::vector<FaultKind>& deck, bool can_fill_disk) {
  if (deck.empty()) {
    for (std::size_t number = 0; number < fault_names.size(); ++number) {
      if (can_fill_disk || number != index(FaultKind::fill_disk)) {
        deck.push_back(static_cast<FaultKind>(number));
      }
    }
  }
  std::swap(deck[dice.below(deck.size())], deck.back());
  const FaultKind kind = deck.back();
  deck.pop_back();
  return kind;
}

}  // namespace

std::vector<Round> draw_schedule(std::uint32_t seed, int fault_count, bool can_fill_disk) {
  constexpr int brief_faults = 2 * fault_names.size();
  constexpr int mean_round_length = 3;
  Dice dice(seed);
  std::vector<FaultKind> deck;
  std::vector<Round> rounds;
  Milliseconds delay{};
  for (int number = 0; number < fault_count; ++number) {
    if (rounds.empty() || dice.below(mean_round_length) == 0) {
      rounds.emplace_back();
      delay = {};
    }
    delay += dice.between(0ms, 300ms);
    rounds.back().push_back({.kind = draw_kind(dice, deck, can_fill_disk),
                             .delay = delay,
                             .duration = draw_duration(dice, number >= brief_faults),
                             .victim = dice.below(1'000'000),
                             .is_harsh = dice.below(2) == 0});
  }
  return rounds;
}

}  // namespace gloam::chaos
