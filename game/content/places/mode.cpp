#include "game/content/places/mode.hpp"

#include <algorithm>

namespace gloam::content {
namespace {

using Stages = decltype(ModeKind::stages);

struct Tier {
  Place one;
  Place other;
  int floors;
  Place below;
};

constexpr std::array<Tier, 5> tiers{{{Place::cellars, Place::warrens, 4, Place::toll_gate},
                                     {Place::mines, Place::sunken_wood, 4, Place::ferry_camp},
                                     {Place::mausoleum, Place::web, 4, Place::weavers_chapel},
                                     {Place::furnace, Place::drowned_halls, 4, Place::last_camp},
                                     {Place::dreaming_house, Place::unlit, 3, Place::hearth}}};

consteval Stages descent_stages() {
  Stages stages{{.places = {Place::lastlight}, .native_level = 1, .level = 1}};
  int depth = 0;
  for (const Tier& tier : tiers) {
    for (int floor = 0; floor < tier.floors; ++floor) {
      ++depth;
      stages.push_back({depth, {tier.one, tier.other}, depth, depth, depth <= 4 ? 2 : 1});
    }
    depth += tier.below == Place::hearth ? 1 : 0;
    stages.push_back(
        {depth, {tier.below}, depth, tier.below == Place::hearth ? depth + 3 : depth, 1});
  }
  for (const int passed : {15, 10, 5}) {
    stages.push_back({passed, {Place::ascent}, passed, 18 + passed / 5, 0});
  }
  return stages;
}

consteval Stages sprint_stages() {
  Stages stages;
  for (const Tier& tier : tiers) {
    const int depth = stages.size() + 1;
    stages.push_back({depth,
                      {tier.one, tier.other},
                      depth == 1 ? 1 : 4 * depth - 2,
                      std::min(5 * (depth - 1) / 2 + 1, 9),
                      depth == 1 ? 3 : 5});
  }
  return stages;
}

constexpr auto mode_table = std::to_array<ModeKind>({
    {.id = Mode::descent,
     .name = "descent",
     .summary = "The whole game: the town, twenty depths, and the way back",
     .goal = "Its ember lies twenty floors down. Bring it back, and light the beacon.",
     .stages = descent_stages(),
     .ember_stage = 24,
     .last_depth = 20,
     .starting_gold = 120,
     .par_turns = 30'000},
    {.id = Mode::sprint,
     .name = "sprint",
     .summary = "Five depths, one from each tier, in about a quarter of an hour",
     .goal = "Its ember lies five floors down. Take it from its Keeper.",
     .stages = sprint_stages(),
     .ember_stage = 4,
     .last_depth = 5,
     .par_turns = 6'000},
    {.id = Mode::arena,
     .name = "arena",
     .summary = "Ten rounds at the head of a party of three, with shops between",
     .goal = "The town bets its last oil on the pit. Lead your party through ten rounds.",
     .stages = {{.places = {Place::arena}, .native_level = 1, .level = 1, .points = 4}},
     .last_depth = 10,
     .starting_gold = 100,
     .par_turns = 2'000},
    {.id = Mode::tutorial,
     .name = "tutorial",
     .summary = "One guided floor: learn to play in five minutes",
     .goal = "Before anyone goes down, they walk the training yard. Follow the signs.",
     .ranked = false,
     .stages = {{1, {Place::training_yard}, 1, 1, 4}},
     .last_depth = 1},
});

static_assert(is_in_order(mode_table));
static_assert(mode_table[0].stages[mode_table[0].ember_stage].places[0] == Place::hearth);

}  // namespace

const ModeKind& about(Mode mode) { return mode_table[index(mode)]; }

core::FixedList<FloorId, 2> floors_after(Mode mode, FloorId floor) {
  const Stages& stages = about(mode).stages;
  const auto next = static_cast<std::uint8_t>(floor.stage + 1);
  core::FixedList<FloorId, 2> floors;
  if (!stages[floor.stage].places.contains(floor.place)) {
    return floors;  // a side delve leads nowhere further
  }
  if (next == stages.size()) {
    if (floor.place == Place::ascent) {
      floors.push_back({0, Place::lastlight});
    }
  } else if (stages[next].places.contains(floor.place)) {
    floors.push_back({next, floor.place});
  } else {
    for (const Place place : stages[next].places) {
      floors.push_back({next, place});
    }
  }
  return floors;
}

}  // namespace gloam::content
