#pragma once

#include "game/tools/bot/memory.hpp"

namespace gloam::tools {

/// Returns the amount of the working's first effect of this kind, or nothing.
std::optional<int> amount_of(const content::Working& working, content::Deed deed);

/// Between fights: heals with a spell, or from the pack if badly hurt.
Choice tend_wounds(const View& view, const Memory& memory);

/// Uses what does lasting good, such as a primer or a scroll that improves a weapon.
Choice use_lasting_good(const View& view, const Memory& memory);

/// Drinks or reads something unknown, to learn what it is.
Choice try_unknown(const View& view, const Memory& memory);

/// Uses the first known thing in the pack that has this deed and is not aimed.
Choice use_for(const View& view, const Memory& memory, content::Deed deed);

}  // namespace gloam::tools
