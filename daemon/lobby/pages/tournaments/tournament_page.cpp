#include "daemon/lobby/pages/tournaments/tournament_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/tournaments/entering.hpp"
#include "daemon/lobby/pages/viewing/game_page.hpp"
#include "daemon/lobby/pages/viewing/viewing_parts.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/terminal/screen_text.hpp"
#include "daemon/tournaments/running/wording.hpp"

namespace gloam::daemon {
namespace {

constexpr int tab_names_row = style::first_row + 3;
constexpr std::chrono::seconds standings_refresh{2};

class CountedGamesPage : public MenuPage {
 public:
  CountedGamesPage(Session& session, const ViewingParts& viewing, const std::string& player,
                   sql::GameList games)
      : MenuPage(session, "The counted games of " + player),
        viewing_(viewing),
        games_(std::move(games)) {}

 private:
  std::vector<Choice> choices() override {
    std::vector<Choice> menu;
    menu.reserve(games_.size());
    for (const sql::GameSummary& game : games_) {
      menu.push_back({menu.size() < 9 ? static_cast<char>('1' + menu.size()) : '\0',
                      fmt::format("Game {}", game.id),
                      fmt::format("{} points in {} turns", game.facts.number("score"),
                                  game.facts.number("turns")),
                      [this, id = game.id] { session().open<GamePage>(viewing_, id); }});
    }
    return menu;
  }

  const ViewingParts& viewing_;
  sql::GameList games_;
};

}  // namespace

std::function<TournamentPage::Contents(sql::Connection&)> TournamentPage::loader(
    const std::optional<sql::Account>& account) const {
  return [name = name_, account, reader = session().account() ? session().account()->name : "",
          columns = std::clamp(session().size().columns - 2 * style::margin, 20, 100)](
             sql::Connection& database) {
    Contents contents{.tournament = existing_tournament(database, name)};
    contents.tabs = tournament_tabs(contents.tournament,
                                    standings_of(database, contents.tournament), reader, columns);
    if (account) {
      contents.participation = participation_of(database, contents.tournament, *account);
    }
    return contents;
  };
}

void TournamentPage::on_shown() {
  ++showings_;
  clock_.cancel();
  const bool wants_to_play = std::exchange(purpose_, Purpose::look) == Purpose::play;
  fetch(loader(session().account()), [this, wants_to_play](Contents contents) {
    take(std::move(contents));
    refresh_later();
    if (wants_to_play && contents_.participation) {
      play_in_tournament(session(), contents_.tournament, *contents_.participation);
    }
  });
}

void TournamentPage::take(Contents contents) {
  std::string subject;
  if (contents_.tabs.empty()) {
    tab_ = contents.tournament.row.phase == "upcoming" ? contents.tabs.size() - 1 : 0;
  } else if (!tab().rows.empty()) {
    subject = tab().rows[place_].subject;
  }
  if (!contents.participation) {
    contents.participation = std::move(contents_.participation);
  }
  contents_ = std::move(contents);
  tab_ = std::min(tab_, contents_.tabs.size() - 1);
  const auto& rows = tab().rows;
  if (const auto kept = std::ranges::find(rows, subject, &TournamentTab::Row::subject);
      !subject.empty() && kept != rows.end()) {
    place_ = static_cast<int>(kept - rows.begin());
  }
  place_ = std::min(place_, last_place());
}

// This avoids `fetch`, which would hold up keys and show failures to somebody who is only reading.
void TournamentPage::refresh_later() {
  clock_.start(standings_refresh, [this] {
    if (!std::exchange(was_drawn_, false)) {
      return;
    }
    const auto finish = [this, showing = showings_](std::optional<Contents> contents) {
      if (showing == showings_) {
        if (contents) {
          take(std::move(*contents));
        }
        refresh_later();
        session().proceed();
      }
    };
    workers().run(Lane::lists, loader(std::nullopt),
                  refreshes_.guard([finish](Contents contents) { finish(std::move(contents)); }),
                  refreshes_.guard([finish](const Failure&) { finish(std::nullopt); }));
  });
}

void TournamentPage::on_key(protocol::Key key) {
  using protocol::Key;
  const char letter = protocol::ascii(key);
  const std::size_t count = contents_.tabs.size();
  if (style::means_back(key)) {
    session().go_back();
  } else if (count == 0) {
    on_shown();
  } else if (key == Key::tab || key == Key::right || key == Key::left) {
    tab_ = (tab_ + (key == Key::left ? count - 1 : 1)) % count;
    place_ = 0;
  } else if (const auto place = style::scrolled(key, place_, last_place(), room())) {
    place_ = *place;
  } else if (key == Key::enter) {
    open_games();
  } else if (letter == 'm') {
    find_own_row();
  } else if (letter == 'p' || letter == 'e' || letter == 'w' || letter == 'c' || letter == 'i' ||
             letter == 'r') {
    take_part(letter);
  }
}

void TournamentPage::take_part(char key) {
  const auto& account = session().account();
  if (!account) {
    throw Refusal("to take part, first register or log in on the front page");
  }
  if (key == 'p') {
    // The page reloads first, since another login may have spent an attempt.
    purpose_ = Purpose::play;
    on_shown();
  } else if (key == 'w') {
    session().open(seed_word_form(session(), contents_.tournament));
  } else if (key == 'i' || key == 'r') {
    session().open(captain_form(session(), viewing_.limiter, contents_.tournament, key == 'i'));
  } else if (key == 'c') {
    session().open(clan_form(session(), contents_.tournament));
  } else {
    fetch([joiner = *account, name = name_](
              sql::Connection& database) { return join_tournament(database, joiner, name, {}); },
          [this](const std::string& outcome) {
            session().say(printable(outcome));
            on_shown();
          });
  }
}

void TournamentPage::open_games() {
  if (tab().heading.empty()) {
    return;
  }
  const TournamentTab::Row& row = tab().rows[place_];
  if (row.games.empty()) {
    throw Refusal("this row has no counted game to open");
  }
  if (row.games.size() == 1) {
    session().open<GamePage>(viewing_, row.games.front());
    return;
  }
  fetch([ids = row.games](sql::Connection& database) { return sql::find_games(database, ids); },
        [this, player = row.subject](sql::GameList games) {
          session().open<CountedGamesPage>(viewing_, player, std::move(games));
        });
}

void TournamentPage::find_own_row() {
  const auto& rows = tab().rows;
  const auto own = std::ranges::find_if(rows, &TournamentTab::Row::is_own);
  if (own == rows.end()) {
    throw Refusal("you have no row here");
  }
  place_ = static_cast<int>(own - rows.begin());
}

int TournamentPage::room() const {
  return std::max(1, session().size().rows - 2 - (tab_names_row + 2));
}

int TournamentPage::last_place() const {
  return std::max(0, static_cast<int>(tab().rows.size()) - (tab().heading.empty() ? room() : 1));
}

std::string TournamentPage::keys_text() const {
  const auto& [row, rules] = contents_.tournament;
  const auto& part = contents_.participation;
  std::string keys;
  if (row.phase == "running") {
    keys += part && part->has_unfinished_game() ? "p: resume  " : "p: play  ";
  }
  if (row.phase == "running" || row.phase == "upcoming") {
    keys += part && part->entrant ? "" : "e: join  ";
    keys += rules.shares_seed && row.phase == "upcoming" ? "w: word  " : "";
    keys += rules.clans ? "c: clan  " : "";
    if (part && session().account() && !part->clan_members.empty() &&
        part->clan_members.front() == session().account()->name) {
      return keys + "i: invite  r: remove  Enter: game  Tab: next  q: back";
    }
  }
  keys += tab().heading.empty() ? "Space, b: page  " : "Enter: game  m: my row  ";
  return keys + "Tab: next part  q: back";
}

void TournamentPage::draw(protocol::Screen& screen) {
  was_drawn_ = true;
  if (contents_.tabs.empty()) {
    style::draw_frame(screen, name_, "q: back");
    return;
  }
  const Tournament& tournament = contents_.tournament;
  style::draw_frame(screen, title_of(tournament), keys_text());
  screen.write(style::margin, style::first_row,
               fmt::format("{}: {}. Entrants: {}.", name_,
                           time_left_text(tournament, std::time(nullptr)), tournament.row.entrants),
               style::plain);
  const auto& account = session().account();
  const auto lines = wrapped(account && contents_.participation
                                 ? participation_text(tournament, *contents_.participation)
                                 : "Visitors can follow it. To take part, register or log in.",
                             std::max(20, screen.size().columns - 2 * style::margin));
  for (int index = 0; index < std::min(2, static_cast<int>(lines.size())); ++index) {
    screen.write(style::margin, style::first_row + 1 + index, lines[index], style::faint);
  }
  int column = style::margin;
  for (const TournamentTab& one : contents_.tabs) {
    const bool is_shown = &one == &tab();
    column = 1 + screen.write(
                     column, tab_names_row,
                     fmt::format("{}{}{}", is_shown ? '[' : ' ', one.name, is_shown ? ']' : ' '),
                     is_shown ? style::lantern : style::faint);
  }
  draw_tab(screen);
}

void TournamentPage::draw_tab(protocol::Screen& screen) const {
  const auto& [name, heading, rows] = tab();
  const int count = static_cast<int>(rows.size());
  const int first = heading.empty() ? place_ : place_ / room() * room();
  const int end = std::min(count, first + room());
  if (end - first < count) {
    const std::string range = fmt::format("{}-{} of {}", first + 1, end, count);
    screen.write(screen.size().columns - style::margin - static_cast<int>(range.size()),
                 tab_names_row, range, style::faint);
  }
  screen.write(style::margin, tab_names_row + 1, heading, style::faint);
  for (int index = first; index < end; ++index) {
    const int row = tab_names_row + 2 + index - first;
    const bool is_selected = !heading.empty() && index == place_;
    const protocol::Style unselected = rows[index].is_own ? style::lantern : style::plain;
    screen.write(0, row, is_selected ? ">" : " ", style::lantern);
    if (is_selected) {
      screen.cursor = {0, row};
    }
    write_text(screen, style::margin, row, rows[index].text,
               is_selected ? style::chosen : unselected);
  }
}

}  // namespace gloam::daemon
