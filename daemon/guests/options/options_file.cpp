#include "daemon/guests/options/options_file.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::daemon {
namespace {

sql::GuestGame game_with_options(sql::Connection& database, const std::string& name) {
  const auto game = sql::find_guest_game(database, printable(name));
  if (!game || !game->has_options) {
    throw Refusal("there is no guest game " + in_quotes(name) + " that has an options file");
  }
  return *game;
}

}  // namespace

std::string options_file_of(sql::Connection& database, const sql::Account& player,
                            const std::string& game) {
  return sql::guest_options_of(database, player.id, game_with_options(database, game).name)
      .contents;
}

std::string set_options_file(sql::Connection& database, const sql::Account& player,
                             const std::string& game, std::string_view contents) {
  const sql::GuestGame found = game_with_options(database, game);
  if (contents.size() > sql::most_guest_options_bytes) {
    throw Refusal("an options file can have at most 1 MiB");
  }
  if (contents.find('\0') != std::string_view::npos) {
    throw Refusal("that file has NUL bytes, as UTF-16 does: save it as UTF-8");
  }
  // These games would read a byte order mark or a carriage return as part of an option.
  std::string text;
  for (const std::string& line : lines_of(without_byte_order_mark(contents))) {
    text += line + '\n';
  }
  sql::save_guest_options(database, in_good_standing(database, player).id, found.name, text);
  return "Saved. " + found.title + " reads your options when it next starts.";
}

}  // namespace gloam::daemon
