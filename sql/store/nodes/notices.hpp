#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// What every node is told when a transaction commits. A node that is not connected misses it.
struct Notice {
  enum class Kind : char {
    lease_taken = 'l',       // subject: the game; text: the token
    called_off = 'c',        // like lease_taken, when a tournament's close took the lease
    seat_taken = 'k',        // subject: a party's game; text: the seat, and its token
    party_moved = 'g',       // subject: a party's game; text: the length of its log
    dismissal = 'd',         // subject: an account; text: why
    password_changed = 'p',  // subject: an account; text: the id of the session that stays
    message = 'm',           // subject: an account, or empty for everybody
    bans_changed = 'b',      // the bans of addresses have changed
    audience_changed = 'a',  // subject: a player, who may now refuse some watchers
    chat = 't',              // subject: a game; text: a line of its chat
    watchers = 'w',          // subject: a game; text: who watches it at one node
    engines_changed = 'e',   // an engine was added, repaired or retired
    hang_up = 'h',           // subject: a guest game's sitting
    spent = 's',             // subject: a node; text: what its clients hold and have done
    lobby_chat = 'y',        // subject: the speaker; text: what they said
    news = 'n',              // subject: a game's id and its player, or a tournament; text: the news
    name_hidden = 'x',       // subject: a name that must no longer be shown
    browser_forgotten = 'w',  // subject: an account; text: the id of one of its browser logins
  };

  /// One that ends sessions is also stored, for a node that is cut off when it is sent.
  bool is_kept() const { return kind == Kind::dismissal || kind == Kind::password_changed; }
  bool operator==(const Notice&) const = default;

  Kind kind = Kind::message;
  /// The subject must not hold a space.
  std::string subject;
  std::string text;
};

void send_notice(Connection& database, const Notice& notice);

/// Returns the notices that came within the time.
std::vector<Notice> await_notices(Connection& database, std::chrono::milliseconds patience);

/// Returns the kept notices that were sent since shortly before the node's last report, by number.
std::map<std::int64_t, Notice> recent_kept_notices(Connection& database, std::int64_t node_id);

}  // namespace gloam::sql
