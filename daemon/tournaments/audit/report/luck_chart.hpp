#pragma once

#include "daemon/engines/verifier/luck.hpp"

namespace gloam::daemon {

inline constexpr const char* flag_caution =
    "A flag asks for a look, and disqualifies nobody. The test sees only repeated survival of "
    "lethal risks.";

/// The decimal logarithm of the running product after each risk.
std::vector<double> running_log_products(const Luck& luck);

/// Such as "1 in 4,200", or "1 in 10^31".
std::string odds_text(double log_product);

/// The running product of a game with risks, falling past a line at one in a million. The risks are
/// evenly spaced, since by turn a whole fight would take one column.
std::vector<std::string> luck_chart(const Luck& luck);

}  // namespace gloam::daemon
