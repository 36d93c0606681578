#include "ops/cli/import/files/announcement.hpp"

#include <unistd.h>

#include "daemon/base/system/files.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::ops {

void announce_entry(sql::Connection& database, const daemon::GuestEntry& entry) {
  // A node's announcement is kept, since this machine need not even have the game.
  if (sql::find_guest_game(database, entry.name)) {
    return;
  }
  const bool has_defaults = access(entry.default_options.c_str(), R_OK) == 0;
  sql::announce_guest_game(
      database, {entry.name, entry.title, daemon::log_format_of(entry), !entry.options.empty()},
      has_defaults ? daemon::read_file(entry.default_options, sql::most_guest_options_bytes) : "");
}

}  // namespace gloam::ops
