#pragma once

#include "daemon/engines/verifier/luck.hpp"

namespace gloam::daemon {

inline constexpr const char* flag_caution =
    "A flag asks for a look, and disqualifies nobody. The test sees only repeated survival of "
    "lethal risks.";

/// The decimal logarithm of the running product after each risk.
std::vector<double> running_log_products(const Luck& luck);

/// Returns text such as "1 in 4,200" or "1 in 10^31".
std::string odds_text(double log_product);

/// Charts the running product, with a line at one in a million. The game must have risks. They are
/// evenly spaced, since spacing by turn would put a whole fight in one column.
std::vector<std::string> luck_chart(const Luck& luck);

}  // namespace gloam::daemon
