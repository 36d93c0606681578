#include "game/rules/actions/lost_lanterns.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

using content::Role;

constexpr int best_keepsake_quality = 2;

bool can_hold_lantern(const World& world) {
  const Role role = world.place().role;
  return role != Role::delve && role != Role::town && !world.hero().has_ember;
}

/// Takes loose loot of at least this worth off the floor, if it has so much. A lantern then makes
/// nobody richer, so a second account has nothing to hand over.
bool give_up_loot(Floor& floor, int worth) {
  auto kept = floor.loot;
  for (int index = kept.size() - 1; index >= 0 && worth > 0; --index) {
    const Loot& loot = kept[index];
    if (!floor.vaults.contains(loot.at) && loot.stack.artefact == content::Artefact::none &&
        loot.stack.category() != content::Category::food &&
        loot.stack.category() != content::Category::oil) {
      worth -= worth_of(loot.stack) * loot.stack.count;
      kept.erase(index);
    }
  }
  if (worth <= 0) {
    floor.loot = kept;
  }
  return worth <= 0;
}

void set_out(World& world, int index) {
  Floor& floor = world.floor();
  CellSet cells = (core::reachable(floor.map.passable(), floor.arrival) & floor.free_cells()) -
                  floor.map.water() - floor.vaults - CellSet::disc(floor.arrival, 6);
  for (const Loot& loot : floor.loot) {
    cells.erase(loot.at);
  }
  if (cells.empty() || floor.loot.full()) {
    return;
  }
  Stack& keepsake = world.hero().lost_lanterns[index].keepsake;
  if (!give_up_loot(floor, worth_of(keepsake))) {
    keepsake = content::plain_item(content::Item::lantern);
  }
  core::Stream rolls(world.world_key, "lost lanterns");
  floor.loot.push_back(
      {.at = cells.nth(rolls.below(cells.size())),
       .stack = {.kind = content::Item::lost_lantern, .charges = byte(index), .count = 1}});
  world.hero().lost_lanterns[index].state = LanternState::placed;
  world.report({.kind = EventKind::lantern_felt});
}

}  // namespace

bool add_lost_lantern(World& world, int depth, const Stack& keepsake) {
  auto& lanterns = world.hero().lost_lanterns;
  if (world.has_begun() || world.party_size() > 1 || world.mode != content::Mode::descent ||
      lanterns.full() || depth < least_lantern_depth || depth > about(world.mode).last_depth ||
      std::ranges::count(lanterns, depth, &LostLantern::depth) > 0) {
    return false;
  }
  Stack gift = keepsake;
  gift.quality = std::clamp<std::int8_t>(gift.quality, 0, best_keepsake_quality);
  gift.appraised = true;
  lanterns.push_back({.keepsake = gift, .depth = byte(depth)});
  return true;
}

void arrive_with_lanterns(World& world, bool is_new_floor) {
  for (int index = 0; index < world.hero().lost_lanterns.size(); ++index) {
    LostLantern& lantern = world.hero().lost_lanterns[index];
    if (lantern.state == LanternState::carried && world.place().role == Role::town) {
      lantern.state = LanternState::home;
      world.report_to_timeline({.kind = EventKind::window_lit, .detail = byte(index)});
    } else if (lantern.state == LanternState::waiting && is_new_floor &&
               lantern.depth == world.depth() && can_hold_lantern(world)) {
      set_out(world, index);
    }
  }
}

void take_up_lost_lantern(World& world, const Stack& lantern) {
  LostLantern& lost = world.hero().lost_lanterns[lantern.charges];
  lost.state = LanternState::carried;
  world.report_to_timeline({.item = true_face(lost.keepsake),
                            .kind = EventKind::lantern_taken,
                            .detail = lantern.charges});
  lay_down(world, world.player().at, lost.keepsake, LootState::left);
  // It does not fade, and killing it earns nothing.
  Actor shade = make_monster(content::Monster::shade, world.level() + 1, {}, content::Rank::hardy);
  shade.is_conjured = true;
  const auto cell = room_near(world, shade, world.player().at);
  shade.at = cell.value_or(Point{});
  if (const Actor* added = cell ? world.add_monster(shade) : nullptr) {
    alert(world, world.handle_of(*added));
  }
}

// Climbing back up to die would hand deep gear to a shallow floor.
std::optional<Stack> keepsake_left(const World& world) {
  if (world.fate().outcome != Outcome::died || world.party_size() > 1 ||
      world.mode != content::Mode::descent ||
      world.depth() < std::max(least_lantern_depth, world.hero().deepest) ||
      !can_hold_lantern(world)) {
    return std::nullopt;
  }
  std::optional<Stack> best;
  for (const Stack& stack : world.hero().pack) {
    if (stack.count > 0 && stack.worn && stack.artefact == content::Artefact::none &&
        stack.curse == content::Curse::none && stack.kind != content::Item::lantern &&
        (!best || worth_of(stack) > worth_of(*best))) {
      best = stack;
    }
  }
  return best.value_or(content::plain_item(content::Item::lantern));
}

}  // namespace gloam::rules
