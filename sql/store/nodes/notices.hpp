#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// What every node is told when a transaction commits. A node that is not connected misses it.
struct Notice {
  enum class Kind : char {
    lease_taken = 'l',       // subject: the game; text: the token
    called_off = 'c',        // the same, when a tournament's close took it
    dismissal = 'd',         // subject: an account; text: why
    password_changed = 'p',  // subject: an account; text: the one stay that goes on
    message = 'm',           // subject: an account, or empty for everybody
    bans_changed = 'b',      // of addresses
    audience_changed = 'a',  // subject: a player, who may now refuse some watchers
    chat = 't',              // subject: a game; text: a line said at its stage
    watchers = 'w',          // subject: a game; text: who watches it at one node
    engines_changed = 'e',   // one was added, repaired or retired
    hang_up = 'h',           // subject: a guest game's sitting
    spent = 's',             // subject: a node; text: what its clients hold and have done
  };

  Kind kind = Kind::message;
  /// One word.
  std::string subject;
  std::string text;
};

void send_notice(Connection& database, const Notice& notice);

/// Those that came within the time.
std::vector<Notice> await_notices(Connection& database, std::chrono::milliseconds patience);

/// Those that end sessions and were sent since about the node's last report.
std::vector<Notice> missed_notices(Connection& database, std::int64_t node_id);

}  // namespace gloam::sql
