#include "daemon/lobby/pages/front_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/account/account_pages.hpp"
#include "daemon/lobby/pages/account/entry_forms.hpp"
#include "daemon/lobby/pages/account/mail_page.hpp"
#include "daemon/lobby/pages/account/moderation_page.hpp"
#include "daemon/lobby/pages/friends_page.hpp"
#include "daemon/lobby/pages/games/list_page.hpp"
#include "daemon/lobby/pages/games/mode_page.hpp"
#include "daemon/lobby/pages/games/party_pages.hpp"
#include "daemon/lobby/pages/guest_menus.hpp"
#include "daemon/lobby/pages/tournaments/tournament_list_page.hpp"
#include "daemon/lobby/pages/tournaments/tournament_page.hpp"
#include "daemon/lobby/pages/viewing/chat_page.hpp"
#include "daemon/lobby/pages/viewing/live_page.hpp"
#include "daemon/lobby/pages/viewing/replay_page.hpp"
#include "daemon/lobby/pages/viewing/watch_page.hpp"
#include "daemon/lobby/widgets/text_page.hpp"
#include "daemon/terminal/screen_text.hpp"
#include "sql/store/accounts/moderation.hpp"

namespace gloam::daemon {
namespace {

constexpr int right_column = 43;
constexpr int games_shown = 5;

/// Draws the server's own title if it has one, and otherwise Gloam's. Returns the first free row.
int draw_banner(protocol::Screen& screen, const std::string& title, const std::string& news) {
  static constexpr auto letters = std::to_array<std::string_view>({
      R"(  .--.  .       .--.    .--.   .   .)",
      R"( /      |      /    \  /    \  |\ /|)",
      R"( |  --. |      |    |  |----|  | ' |)",
      R"(  '--'  '----   '--'   '    '  '   ')",
  });
  static constexpr std::array<protocol::Colour, 4> glow{222, 214, 208, 166};
  auto lines = wrapped(news, screen.size().columns - right_column - 1);
  if (lines.size() > letters.size() + 1) {
    lines[letters.size()] = "... press n for all the news";
  }
  int row = style::first_row;
  for (std::size_t index = 0; index <= letters.size(); ++index, ++row) {
    if (index < letters.size() && title.empty()) {
      screen.write(style::margin + 1, row, letters[index],
                   {.foreground = glow[index], .bold = true});
    }
    write_text(screen, right_column, row, index < lines.size() ? lines[index] : "", style::plain);
  }
  if (const auto rows = wrapped(title, right_column - 4); !title.empty()) {
    for (int index = 0; index < std::min(2, static_cast<int>(rows.size())); ++index) {
      write_text(screen, style::margin + 2, style::first_row + 1 + index, rows[index],
                 style::lantern);
    }
  }
  return row + 1;
}

/// The choice opens the tournament's page, which asks first if a clock will run.
MenuPage::Choice resuming_tournament(Session& lobby, const ViewingParts& viewing,
                                     const sql::GameSummary& game) {
  const std::string remark = progress_text(game);
  const int room = right_column - static_cast<int>(remark.size()) - 15;
  return {'r', fmt::format("Resume {:.{}}", game.tournament(), room), remark,
          [&lobby, &viewing, name = game.tournament()] {
            lobby.open<TournamentPage>(viewing, name, TournamentPage::Purpose::play);
          }};
}

}  // namespace

void FrontPage::on_shown() {
  select_first();
  redraw_every(std::chrono::seconds(2));
  fetch(
      [known = session().account(),
       is_empty = parts_.viewing.lister.list()->games().size() <= 1](sql::Connection& database) {
        Facts facts{.latest_endings = sql::latest_wins_and_deaths(database, games_shown),
                    .announcement = sql::latest_announcement(database),
                    .featured = is_empty ? sql::featured_game(database) : std::nullopt};
        facts.running_tournaments = std::ranges::count(sql::unclosed_tournaments(database, 100),
                                                       "running", &sql::TournamentRow::phase);
        if (known) {
          facts.account = in_good_standing(database, *known);
          facts.shuns = sql::shuns_of(database, *known);
          facts.unfinished = sql::own_unfinished_games(database, *known);
          facts.is_newcomer = sql::games_of(database, *known, 1).empty();
          facts.new_letters = sql::count_new_letters(database, *known);
        }
        return facts;
      },
      [this](Facts facts) {
        // The result for the visitor can arrive after the result for their login, and is then
        // stale.
        if (!facts.account && session().account()) {
          return;
        }
        facts_ = std::move(facts);
        parts_.viewing.lister.update_from_feeds(facts_.unfinished);
        if (facts_.account) {
          session().set_account(*facts_.account);
          session().shuns() = facts_.shuns;
        }
      });
}

std::vector<MenuPage::Choice> FrontPage::choices() {
  using Subject = ListPage::Subject;
  Session& lobby = session();
  const ViewingParts& viewing = parts_.viewing;
  const auto& account = lobby.account();
  std::vector<Choice> menu;
  add_first_games(menu);
  if (account) {
    add_games(menu);
  } else {
    menu.push_back({'r', "Register", "to play", [&] {
                      lobby.open(registration_form(lobby, viewing.limiter, parts_.visitor_login));
                    }});
    menu.push_back({'l', "Log in", "", [&] { lobby.open(login_form(lobby, viewing.limiter)); }});
    menu.push_back({'S', "Screen reader", lobby.is_spoken() ? "turn it off" : "lines, no grid",
                    [&lobby] { lobby.set_spoken(!lobby.is_spoken()); }});
  }
  const auto is_first = [&](const GuestEntry& entry) {
    return std::ranges::count(parts_.welcome->first_games, entry.name) > 0;
  };
  if (const auto& entries = viewing.catalogue.entries(); !std::ranges::all_of(entries, is_first)) {
    menu.push_back({'e', "Other games", guests_remark(entries),
                    [&] { lobby.open(guest_games_page(lobby, viewing, parts_.guests)); }});
  }
  menu.push_back({'w', "Watch a game", "", [&] { lobby.open<LivePage>(viewing); }});
  menu.push_back(
      {'c', "Channel-surf", "follow the drama", [&] { lobby.open<WatchPage>(viewing); }});
  menu.push_back(
      {'o', "Tournaments",
       facts_.running_tournaments > 0 ? fmt::format("{} running", facts_.running_tournaments) : "",
       [&] { lobby.open<TournamentListPage>(viewing); }});
  menu.push_back({'s', "Scores", "", [&] { lobby.open<ListPage>(viewing, Subject::scores); }});
  menu.push_back({'g', "Games and replays", "",
                  [&] { lobby.open<ListPage>(viewing, Subject::recent_games); }});
  menu.push_back({'u', "Look up a player", "", [&] { lobby.open(player_form(lobby, viewing)); }});
  if (account) {
    menu.push_back({'m', "My record", "", [&] {
                      lobby.open<ListPage>(viewing, Subject::player, lobby.account()->name);
                    }});
    menu.push_back({'i', "Mail",
                    facts_.new_letters > 0 ? fmt::format("{} new", facts_.new_letters) : "",
                    [&] { lobby.open(mail_page(lobby, viewing.limiter)); }});
    menu.push_back({'a', "Account", "", [&] { lobby.open(account_page(lobby, viewing.limiter)); }});
  } else {
    menu.push_back({'f', "Forgotten password", "",
                    [&] { lobby.open(recovery_form(lobby, viewing.limiter)); }});
    if (parts_.welcome->sends_email) {
      menu.push_back({'E', "Email me a code", "for that",
                      [&] { lobby.open(email_code_form(lobby, viewing.limiter)); }});
    }
  }
  if (account && account->is_admin) {
    menu.push_back(
        {'x', "Moderate", "", [&] { lobby.open(moderation_page(lobby, parts_.roster)); }});
  }
  menu.push_back({'q', "Quit", "", [&lobby] { lobby.quit(); }});
  return menu;
}

void FrontPage::add_first_games(std::vector<Choice>& menu) const {
  Session& lobby = session();
  const ViewingParts& viewing = parts_.viewing;
  for (const std::string& game : parts_.welcome->first_games) {
    const char key = static_cast<char>('1' + menu.size());
    const auto saved = std::ranges::find(facts_.unfinished, game, &sql::GameSummary::slot);
    const std::string remark = saved == facts_.unfinished.end() ? "" : progress_text(*saved);
    if (const GuestEntry* const entry = viewing.catalogue.find(game)) {
      menu.push_back({key, entry->title, remark, [&, entry] {
                        lobby.open(guest_game_page(lobby, viewing, parts_.guests, *entry));
                      }});
    } else if (lobby.account() &&
               std::ranges::count(viewing.archive.current().all_modes(), game) > 0) {
      menu.push_back({key, "Play " + game, remark, [&lobby, game] { lobby.play({.mode = game}); }});
    }
  }
}

void FrontPage::add_games(std::vector<Choice>& menu) const {
  using Purpose = ModePage::Purpose;
  Session& lobby = session();
  const auto playing = [&lobby](const std::string& slot) -> Task {
    return [&lobby, slot] { lobby.play({.mode = slot}); };
  };
  const sql::GameList& games = facts_.unfinished;
  const auto is_practice = [](const auto& game) { return game.slot == sql::practice_slot; };
  if (const auto newest = std::ranges::find_if_not(games, is_practice); newest != games.end()) {
    menu.push_back(
        newest->tournament().empty()
            ? Choice{'r', "Resume your " + (newest->members.empty() ? newest->slot : newest->mode),
                     progress_text(*newest), playing(newest->slot)}
            : resuming_tournament(lobby, parts_.viewing, *newest));
  } else if (facts_.is_newcomer && parts_.welcome->first_games.empty() &&
             std::ranges::count(parts_.viewing.archive.current().engine.modes(), "tutorial") > 0) {
    menu.push_back({'b', "Begin the tutorial", "new? start here", playing("tutorial")});
  }
  sql::GameList of_modes = games;
  std::erase_if(of_modes, [](const auto& game) {
    return !game.tournament().empty() || !game.members.empty();
  });
  menu.push_back({'p', parts_.welcome->first_games.empty() ? "Play" : "Play Gloam", "choose a game",
                  [this, of_modes] {
                    session().open<ModePage>(parts_.viewing.archive, Purpose::play, of_modes);
                  }});
  if (const auto practice = std::ranges::find_if(games, is_practice); practice != games.end()) {
    menu.push_back(
        {'t', "Resume your practice", progress_text(*practice), playing(practice->slot)});
  } else {
    menu.push_back({'t', "Try a seed", "never ranked", [this] {
                      session().open<ModePage>(parts_.viewing.archive, Purpose::practise,
                                               sql::GameList());
                    }});
  }
}

std::string FrontPage::news() const {
  return (facts_.announcement.empty() ? "" : facts_.announcement + '\n') + parts_.welcome->news;
}

void FrontPage::open_headline() {
  const sql::NewsItem* const item = parts_.talk.headline();
  if (item == nullptr) {
    return;
  }
  const sql::LiveId id = sql::LiveId::of_game(item->game_id);
  if (item->game_id == 0) {
    session().open<TournamentPage>(parts_.viewing, item->tournament);
  } else if (parts_.viewing.lister.list()->find(id) != nullptr) {
    session().open<WatchPage>(parts_.viewing, WatchPage::Target{item->player, id});
  } else {
    session().open<ReplayPage>(parts_.viewing, id);
  }
}

void FrontPage::on_key(protocol::Key key) {
  if (key == protocol::key_of('n')) {
    std::string text = news() + '\n';
    for (const sql::NewsItem& item : parts_.talk.news()) {
      text += '\n' + item.text;
    }
    session().open<TextPage>("News", [text](sql::Connection&) { return wrapped(text, 78); });
  } else if (key == protocol::key_of('h')) {
    session().open<ChatPage>(parts_.viewing.limiter, parts_.talk);
  } else if (key == protocol::key_of('F') && session().account()) {
    session().open(friends_page(session(), parts_.viewing));
  } else if (key == protocol::key_of('P') && session().account()) {
    session().open(party_page(session(), parts_.viewing.archive));
  } else if (key == protocol::key_of('S')) {
    session().set_spoken(!session().is_spoken());
  } else if (key == protocol::key_of('v')) {
    open_headline();
  } else if (key == protocol::key_of('z') && facts_.featured) {
    session().open<ReplayPage>(parts_.viewing, facts_.featured->live_id());
  } else if (!choose(key) && key == protocol::key_of('p')) {
    throw Refusal("to play, first register (r) or log in (l)");
  }
}

void FrontPage::on_click(protocol::Position place) {
  if (place.row == session().size().rows - 2) {
    open_headline();
  } else if (place.column < right_column) {
    MenuPage::on_click(place);
  }
}

void FrontPage::draw(protocol::Screen& screen) {
  const auto& account = session().account();
  const Welcome& welcome = *parts_.welcome;
  const std::string title = welcome.first_games.empty() ? "" : welcome.name;
  style::draw_frame(screen,
                    (welcome.name.empty() || !title.empty() ? "" : welcome.name + "  -  ") +
                        (account ? "Logged in as " + account->name : "Welcome, visitor"),
                    std::string("Press a letter, or choose with the arrows and Enter   h: chat") +
                        (account ? "  F: friends" : ""),
                    title.empty() ? "Gloam" : title);
  if (const sql::NewsItem* const item = parts_.talk.headline()) {
    const int column = screen.write(style::margin, screen.size().rows - 2, "v) ", style::lantern);
    screen.write(column, screen.size().rows - 2, item->text, style::plain);
  }
  const bool is_roomy = !session().is_spoken() &&
                        screen.size().rows >= protocol::standard_size.rows &&
                        screen.size().columns >= protocol::standard_size.columns;
  const int row = is_roomy ? draw_banner(screen, title, news()) : style::first_row;
  draw_choices(screen, row, 25);
  if (is_roomy) {
    draw_activity(screen, row);
  }
}

void FrontPage::draw_activity(protocol::Screen& screen, int row) const {
  const auto list = parts_.viewing.lister.list();
  const std::vector<LiveRow>& live = list->games();
  screen.write(right_column, row,
               live.empty() ? "Nobody is playing" : fmt::format("Playing now: {}", live.size()),
               style::lantern);
  const int live_shown = std::min(static_cast<int>(live.size()), games_shown);
  for (int index = 0; index < live_shown; ++index) {
    const LiveRow& game = live[index];
    screen.write(
        right_column, ++row,
        !game.title.empty()
            ? game.player + ", " + game.title + (game.place == game.title ? "" : ", " + game.place)
            : fmt::format("{}, {}, turn {}", game.player,
                          game.is_withheld ? "withheld" : game.place, game.turns),
        style::plain);
  }
  if (const auto& game = facts_.featured; game && live.empty()) {
    const int column = screen.write(right_column, ++row, "z) ", style::lantern);
    screen.write(column, row, fmt::format("Replay {}'s {}", game->players("+"), game->title()),
                 style::plain);
  }
  row += 2;
  screen.write(right_column, row, facts_.latest_endings.empty() ? "" : "Latest deaths and wins",
               style::lantern);
  for (const sql::GameSummary& game : facts_.latest_endings) {
    const bool has_won = game.facts.text("outcome") == "won";
    screen.write(right_column, ++row,
                 game.players("+") + (has_won ? " WON: " : ", ") + game.facts.text("cause"),
                 has_won ? style::lantern : style::plain);
  }
}

}  // namespace gloam::daemon
