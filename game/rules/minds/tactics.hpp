#pragma once

#include "game/rules/minds/situation.hpp"

namespace gloam::rules {

/// Nothing if the tactic does not apply now.
std::optional<Command> try_tactic(content::Tactic tactic, const Situation& situation);

}  // namespace gloam::rules
