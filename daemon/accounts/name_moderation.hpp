#pragma once

#include <string>

#include "daemon/accounts/moderation.hpp"

namespace gloam::daemon {

// The moderation actions that deal with names. `moderate` calls them.

std::string rename_player(sql::Connection& database, ModerationRequest& order);
std::string hide_player(sql::Connection& database, ModerationRequest& order);
std::string erase_player(sql::Connection& database, ModerationRequest& order);
std::string forbid_names(sql::Connection& database, ModerationRequest& order);
std::string allow_names(sql::Connection& database, ModerationRequest& order);

}  // namespace gloam::daemon
