#pragma once

#include <map>
#include <string>

#include "daemon/tournaments/rules/rules.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// Throws UnfitRule if no game could win one of the trophies or count for the scoring. It goes by
/// what each mode's engine says of its results, and passes whatever an engine does not describe.
void check_deeds_are_possible(const Rules& rules,
                              const std::map<std::string, protocol::Fields>& hellos);

}  // namespace gloam::daemon
