#pragma once

#include "game/content/attributes/table.hpp"

namespace gloam::content {

/// A hunting monster uses the first of its tactics that applies. If none does, it strikes when it
/// can, and otherwise gives chase or goes to where it last saw its enemy.
enum class Tactic : std::uint8_t {
  flee_when_hurt,
  rage_when_hurt,
  blink_when_hurt,
  split_when_hurt,
  flit,
  call_for_help,
  rally,
  seek_light,
  shun_light,
  douse_light,
  stalk,
  keep_distance,
  shoot,
  find_line,
  cast,
  rush,
  ambush,
  drag,
  steal,
  mend_ally,
  guard_ally,
  guard_post,
  hold_back,
  encircle,
  take_turns,
  wind_up,
  double_blow,
  count
};

struct TacticKind {
  Tactic id;
  std::string_view name;
  std::string_view description;
};

const TacticKind& about(Tactic tactic);

}  // namespace gloam::content
