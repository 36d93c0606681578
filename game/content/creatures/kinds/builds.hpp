#pragma once

#include "game/content/creatures/monster.hpp"

namespace gloam::content::bestiary {

// This lets the tables name attributes unqualified. The namespace keeps the names from leaking.
using enum Attribute;

inline constexpr Shares balanced{.attack = 25, .defence = 20, .damage = 27, .toughness = 28};
inline constexpr Shares brutish{.attack = 19, .defence = 8, .damage = 34, .toughness = 39};
inline constexpr Shares fierce{.attack = 29, .defence = 15, .damage = 33, .toughness = 23};
inline constexpr Shares nimble{.attack = 28, .defence = 29, .damage = 22, .toughness = 21};
inline constexpr Shares sturdy{.attack = 21, .defence = 19, .damage = 22, .toughness = 38};
/// The shares of casters and leaders, which are dangerous for their powers and die quickly in
/// melee.
inline constexpr Shares learned{.attack = 24, .defence = 23, .damage = 27, .toughness = 26};
/// Hits often and lightly: for swarms, and for blows that matter for the status that they leave.
inline constexpr Shares harrying{.attack = 33, .defence = 22, .damage = 17, .toughness = 28};

}  // namespace gloam::content::bestiary
