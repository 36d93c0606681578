#pragma once

#include <chrono>
#include <string>

#include "sql/store/games/withholding.hpp"

namespace gloam::daemon {

/// A clause that says why a game is withheld, and until when.
std::string why_withheld(const sql::Withholding& withholding);
/// A clause that says until when the seed of a game that is not revealed stays secret.
std::string why_secret(sql::Connection& database, std::int64_t game_id);

}  // namespace gloam::daemon
