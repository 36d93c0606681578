#include "daemon/lobby/pages/games/list_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/account/entry_forms.hpp"
#include "daemon/lobby/pages/guests/guest_lists.hpp"
#include "daemon/lobby/pages/viewing/game_page.hpp"
#include "daemon/lobby/pages/viewing/replay_page.hpp"
#include "daemon/lobby/pages/viewing/watch_page.hpp"
#include "sql/store/boards/boards.hpp"
#include "sql/store/games/withholding.hpp"

namespace gloam::daemon {
namespace {

constexpr int most_games_listed = 200;

std::string board_title(const sql::Board& board) {
  const char* const heading = board.by == "turns"    ? "Wins in the fewest turns"
                              : board.by == "time"   ? "Fastest wins"
                              : board.by == "streak" ? "Streaks"
                                                     : "Scores";
  return fmt::format("{}{}: {}, {}", heading, board.is_for_bots ? " of bots" : "", board.mode,
                     std::ranges::find(periods, board.days, &Period::days)->phrase);
}

// Scores of different modes cannot be compared. The default mode comes first, unless it has none.
std::string first_board_mode(sql::Connection& database, const std::string& default_mode) {
  for (const std::string& mode : {default_mode, std::string()}) {
    if (const sql::GameList best = sql::top_scores(database, 1, {.mode = mode}); !best.empty()) {
      return best.front().mode;
    }
  }
  return default_mode;
}

std::string record_title(sql::Connection& database, const sql::Account& account) {
  const sql::PlayerRecord record = sql::record_of(database, account);
  return fmt::format("{}{}: {} ranked, {} won, {} died, {} given up, best {}", account.name,
                     account.is_deleted ? " (retired)"
                     : account.is_bot   ? " (bot)"
                                        : "",
                     record.started, record.won, record.died, record.given_up, record.best_score);
}

}  // namespace

void ListPage::on_shown() {
  const auto load = [subject = subject_, player = player_, board = board_,
                     default_mode = viewing_.archive.current().engine.choose_mode("")](
                        sql::Connection& database) {
    if (subject == Subject::scores) {
      sql::Board shown = board;
      shown.mode = board.mode.empty() ? first_board_mode(database, default_mode) : board.mode;
      return Contents{board_title(shown), sql::top_scores(database, most_games_listed, shown),
                      shown.mode};
    }
    if (subject == Subject::recent_games) {
      return Contents{"Games", sql::recent_games(database, most_games_listed)};
    }
    const sql::Account account = existing_account(database, player);
    return Contents{record_title(database, account),
                    sql::games_of(database, account, most_games_listed)};
  };
  fetch(
      [load, reader = session().account()](sql::Connection& database) {
        Contents contents = load(database);
        sql::reveal_facts_to(database, contents.games, reader);
        return contents;
      },
      [this](Contents contents) {
        contents_ = std::move(contents);
        board_.mode = board_.mode.empty() ? contents_.mode : board_.mode;
        viewing_.lister.update_from_feeds(contents_.games);
      });
}

void ListPage::on_key(protocol::Key key) {
  if (subject_ == Subject::player && key == protocol::key_of('e')) {
    session().open<GuestResultsPage>(viewing_, GuestResultsPage::Subject{.player = player_});
  } else if (subject_ == Subject::scores && change_board(key)) {
    on_shown();
  } else {
    TablePage::on_key(key);
  }
}

bool ListPage::change_board(protocol::Key key) {
  if (key == protocol::key_of('m')) {
    const CurrentRules rules = viewing_.archive.current();
    std::vector<std::string> modes = rules.all_modes();
    std::erase_if(modes, [&](const std::string& mode) {
      return !rules.of_mode(mode).engine.is_ranked(mode);
    });
    std::ranges::move(rules.engine.party_modes(), std::back_inserter(modes));
    for (const GuestEntry& entry : viewing_.catalogue.entries()) {
      if (viewing_.catalogue.engine_of(entry)) {
        modes.push_back(entry.name);
      }
    }
    board_.mode = modes[(std::ranges::find(modes, board_.mode) - modes.begin() + 1) % modes.size()];
  } else if (key == protocol::key_of('t')) {
    const auto place = std::ranges::find(periods, board_.days, &Period::days) - periods.begin();
    board_.days = periods.at((place + 1) % periods.size()).days;
  } else if (key == protocol::key_of('s')) {
    const auto place = std::ranges::find(sql::board_orders, board_.by) - sql::board_orders.begin();
    board_.by = sql::board_orders.at((place + 1) % sql::board_orders.size());
  } else if (key == protocol::key_of('o')) {
    board_.is_for_bots = !board_.is_for_bots;
  } else {
    return false;
  }
  return true;
}

void ListPage::on_row_key(protocol::Key key, int row) {
  const sql::GameSummary& game = contents_.games[row];
  if (key == protocol::key_of('u') && subject_ != Subject::player) {
    session().open<ListPage>(viewing_, Subject::player, game.player);
  } else if (key == protocol::key_of('r')) {
    session().open<ReplayPage>(viewing_, game.live_id());
  } else if (key == protocol::Key::enter && game.has_ended()) {
    session().open<GamePage>(viewing_, game.id);
  } else if (key == protocol::Key::enter) {
    if (game.state != "live" && viewing_.lister.list()->find(game.live_id()) == nullptr) {
      throw Refusal("that game has not ended, so it has no dump yet");
    }
    session().open<WatchPage>(viewing_, WatchPage::Target{game.player, game.live_id()});
  }
}

void ListPage::draw(protocol::Screen& screen) {
  const Listing listing = subject_ == Subject::scores ? Listing::scores : Listing::games;
  style::draw_frame(
      screen, contents_.title,
      subject_ == Subject::scores
          ? "Enter: dump  r: replay  u: player  m: mode  s: sort  t: period  o: bots"
      : subject_ == Subject::player
          ? (viewing_.catalogue.entries().empty()
                 ? "Enter: dump or watch  r: replay  q: back      * unranked"
                 : "Enter: dump or watch  r: replay  e: other games  q: back      * unranked")
          : "Enter: dump or watch  r: replay  u: player  q: back      * unranked");
  const GameTable table = tabulate(listing, contents_.games, board_.by);
  style::draw_table(screen, table.rows.empty() ? empty_table_text(listing) : table.heading,
                    table.rows, selected());
}

std::unique_ptr<Page> player_form(Session& session, const ViewingParts& viewing) {
  return form(session, {.title = "Look up a player",
                        .fields = {player_field("Name")},
                        .work = [&viewing](sql::Connection&, const FormPage::Answers& answers) {
                          return [&viewing, name = answers[0]](Session& lobby) {
                            lobby.open<ListPage>(viewing, ListPage::Subject::player, name);
                          };
                        }});
}

}  // namespace gloam::daemon
