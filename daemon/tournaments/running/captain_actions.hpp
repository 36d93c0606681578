#pragma once

#include <string>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// A clan takes anybody until its captain invites or removes somebody, and then only those invited.
// These run on a worker, return what to tell the user, and throw Refusal.

std::string invite_to_clan(sql::Connection& database, const sql::Account& captain,
                           const std::string& tournament, const std::string& player);

/// Removes a member, or withdraws an invitation.
std::string remove_from_clan(sql::Connection& database, const sql::Account& captain,
                             const std::string& tournament, const std::string& player);

/// Describes the account's clan, or the invitations that it has.
std::string describe_own_clan(sql::Connection& database, const sql::Account& account,
                              const std::string& tournament);

}  // namespace gloam::daemon
