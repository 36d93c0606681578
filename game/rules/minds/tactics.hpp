#pragma once

#include "game/rules/minds/situation.hpp"

namespace gloam::rules {

/// Returns nothing if the tactic does not apply now.
Choice try_tactic(content::Tactic tactic, const Situation& now);

/// These try the tactics that depend on light, those that depend on allies, and casting.
Choice try_light_tactic(content::Tactic tactic, const Situation& now);
Choice try_pack_tactic(content::Tactic tactic, const Situation& now);
Choice choose_spell(const Situation& now);

}  // namespace gloam::rules
