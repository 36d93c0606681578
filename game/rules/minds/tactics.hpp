#pragma once

#include "game/rules/minds/situation.hpp"

namespace gloam::rules {

/// Nothing if the tactic does not apply now.
Choice try_tactic(content::Tactic tactic, const Situation& now);

/// The tactics that turn on light, those that turn on fellows, and casting.
Choice try_light_tactic(content::Tactic tactic, const Situation& now);
Choice try_pack_tactic(content::Tactic tactic, const Situation& now);
Choice choose_spell(const Situation& now);

}  // namespace gloam::rules
