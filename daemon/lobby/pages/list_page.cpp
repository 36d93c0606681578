#include "daemon/lobby/pages/list_page.hpp"

#include <array>

#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/game_page.hpp"

namespace gloam::daemon {
namespace {

int rows_under_heading(protocol::Size size) { return std::max(1, look::page_rows(size) - 1); }

}  // namespace

void ListPage::on_shown() {
  fetch(
      visit().services().queries,
      [subject = subject_, account = visit().account()](sql::Connection& database) {
        constexpr int most = 200;
        return subject == Subject::scores         ? sql::top_scores(database, most)
               : subject == Subject::live_games   ? sql::live_games(database)
               : subject == Subject::recent_games ? sql::recent_games(database, most)
                                                  : sql::games_of(database, *account, most);
      },
      [this](sql::GameList games) {
        games_ = std::move(games);
        visit().services().hall.freshen(games_);
        selected_ = std::max(0, std::min(selected_, static_cast<int>(games_.size()) - 1));
      });
}

void ListPage::on_key(protocol::Key key) {
  if (look::means_back(key)) {
    visit().go_back();
  } else if (key == protocol::key_of('r')) {
    on_shown();
  } else if (key != protocol::Key::enter || games_.empty()) {
    const int last = static_cast<int>(games_.size()) - 1;
    selected_ = look::scrolled(key, selected_, last, rows_under_heading(visit().size()))
                    .value_or(selected_);
  } else if (games_[selected_].has_ended()) {
    visit().open(std::make_unique<GamePage>(visit(), games_[selected_].id));
  } else {
    visit().say("That game has not ended, so it has no dump yet.");
  }
}

void ListPage::draw(protocol::Screen& screen) const {
  static constexpr std::array<std::pair<const char*, Listing>, 4> kinds{{
      {"Scores", Listing::scores},
      {"Who is playing", Listing::live},
      {"Recent games", Listing::games},
      {"My games", Listing::games},
  }};
  const auto [title, listing] = kinds.at(static_cast<std::size_t>(subject_));
  look::draw_frame(screen, title,
                   std::string("Arrows: choose   Enter: read the dump   r: refresh   q: back") +
                       (listing == Listing::scores ? "" : "     * unranked"));
  if (games_.empty()) {
    screen.write(look::margin, look::first_row, empty_table_text(listing), look::plain);
    return;
  }
  const GameTable table = tabulate(listing, games_);
  screen.write(look::margin, look::first_row, table.heading, look::faint);
  const int room = rows_under_heading(screen.size());
  const int first = selected_ / room * room;
  for (int index = first; index < std::min<int>(first + room, static_cast<int>(games_.size()));
       ++index) {
    const int row = look::first_row + 1 + index - first;
    screen.write(0, row, index == selected_ ? ">" : " ", look::lantern);
    screen.write(look::margin, row, table.rows[index],
                 index == selected_ ? look::chosen : look::plain);
  }
}

}  // namespace gloam::daemon
