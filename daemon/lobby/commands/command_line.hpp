#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "daemon/guests/entries/entry.hpp"
#include "daemon/lobby/commands/tournament_request.hpp"
#include "sql/store/boards/boards.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {

/// Thrown for a command that is malformed or wrongly used.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What follows the host in `ssh HOST COMMAND`.
struct RemoteCommand {
  enum class Verb {
    help,
    play,
    watch,
    who,
    scores,
    games,
    dump,
    replay,
    engine,
    export_data,
    tournament,
    ledger,
    options
  };

  Verb verb = Verb::help;
  /// The mode, name, id or ruleset. Empty if left out.
  std::string subject;
  bool wants_json = false;
  int limit = 100;
  std::int64_t after_index = 0;
  sql::Board board;
  std::optional<std::string> seed_text;
  /// The tournament to play in, or whose entries to list.
  std::string tournament;
  TournamentRequest request;
  /// Whose options file of a guest game to print. Empty for one's own.
  std::string player;
  bool sets_options = false;
  bool is_spoken = false;
  /// The companions to play with, and the party's clock.
  std::vector<std::string> with;
  std::string clock;
};

/// Throws UsageError.
RemoteCommand parse_remote_command(const std::string& line);

std::string_view remote_help();
/// The part of the help that lists the guest games. Empty if there are none.
std::string guest_games_help(const std::vector<GuestEntry>& entries);

}  // namespace gloam::daemon
