#pragma once

#include <string>

#include "sql/store/accounts/accounts.hpp"
#include "web-scoreboard/frame/frame.hpp"

namespace gloam::web {

/// A player's achievements, and their wins in one mode. False if the game has no achievements.
Value honours_view(const Call& call, const sql::Account& account, const std::string& mode);

/// The latest lit windows of one account, or of all for 0. False if there are none.
Value windows_view(const Call& call, std::int64_t account_id);

}  // namespace gloam::web
