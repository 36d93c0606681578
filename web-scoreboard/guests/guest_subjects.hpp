#pragma once

#include "sql/store/accounts/accounts.hpp"
#include "sql/store/guests/guest_boards.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/guests/guest_recordings.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

// These look up what an address names among guest games, and build such addresses. A lookup throws
// an HttpError of 404 if there is no such thing.

sql::GuestGame named_guest_game(const Call& call, const std::string& name);
/// The path gives the game's name and the result's id.
sql::ListedResult named_guest_result(const Call& call);
/// Also throws a Refusal if its player refuses watchers.
sql::GuestRecording named_recording(const Call& call);

/// Whether this node could start the game.
bool is_hosted_here(const Site& site, const sql::GuestGame& game);
/// Throws an HttpError of 403 if the player refuses watchers.
sql::Paged<sql::GuestRecording> public_recordings(const Call& call, const sql::Account& account,
                                                  const sql::Slice& slice);
/// Returns its player's recordings that overlap the result, oldest first. At most the latest 200.
sql::GuestRecordings recordings_during(sql::Connection& database, const sql::ListedResult& result);

struct GuestBoard {
  /// score or latest.
  std::string by;
  sql::Slice slice;
  sql::ListedResults results;
};

/// Reads the parameters `by`, `cursor` and `limit`. Throws an HttpError of 400 for any other.
GuestBoard asked_guest_board(const Call& call, const sql::GuestGame& game);

std::string guest_game_path(const std::string& game);
/// The path ends with the game's own name for its log. Empty if the game reports no results.
std::string guest_log_path(const sql::GuestGame& game);
std::string guest_result_path(const sql::ListedResult& result);
std::string recording_path(const sql::GuestRecording& recording);

}  // namespace gloam::web
