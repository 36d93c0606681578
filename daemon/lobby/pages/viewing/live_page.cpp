#include "daemon/lobby/pages/viewing/live_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "daemon/base/system/durations.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/viewing/watch_page.hpp"

namespace gloam::daemon {
namespace {

/// The columns are in the order of `LiveList::Order`.
constexpr std::array live_columns{"Player", "Character", "Depth",   "Turn",
                                  "Health", "Idle",      "Watchers"};

// Room that the names do not need goes to the characters.
std::string live_row(const std::array<std::string, live_columns.size()>& cells,
                     std::size_t name_width) {
  return fmt::format("{0:<{7}} {1:<{8}.{8}} {2:>6} {3:>7} {4:>8} {5:>7} {6:>9}", cells[0], cells[1],
                     cells[2], cells[3], cells[4], cells[5], cells[6], name_width, 34 - name_width);
}

}  // namespace

const LiveRow& LivePage::game_in_row(const LiveList& list, int row) const {
  const auto place = static_cast<std::size_t>(row);
  return list.at(static_cast<LiveList::Order>(sort_column_),
                 is_reversed_ ? list.games().size() - 1 - place : place);
}

int LivePage::selected_in(const LiveList& list) const {
  const LiveRow* const game = list.find(selected_game_);
  if (game == nullptr) {
    return 0;
  }
  const std::size_t place = list.place_of(static_cast<LiveList::Order>(sort_column_), *game);
  return static_cast<int>(is_reversed_ ? list.games().size() - 1 - place : place);
}

void LivePage::on_key(protocol::Key key) {
  const char character = protocol::ascii(key);
  if (style::means_back(key)) {
    session().go_back();
  } else if (character == 's' || key == protocol::Key::right || key == protocol::Key::left) {
    sort_column_ = (sort_column_ + (key == protocol::Key::left ? live_columns.size() - 1 : 1)) %
                   live_columns.size();
    is_reversed_ = false;
  } else if (character == 'r') {
    is_reversed_ = !is_reversed_;
  } else if (character == 'c') {
    session().open<WatchPage>(viewing_);
  } else if (const auto list = viewing_.lister.list(); list->games().empty()) {
    return;
  } else if (key == protocol::Key::enter) {
    const LiveRow& game = game_in_row(*list, selected_in(*list));
    session().open<WatchPage>(viewing_, WatchPage::Target{game.player, game.id});
  } else if (const auto row = style::scrolled(key, selected_in(*list),
                                              static_cast<int>(list->games().size()) - 1,
                                              style::table_rows(session().size()))) {
    selected_game_ = game_in_row(*list, *row).id;
  }
}

void LivePage::on_click(protocol::Position place) {
  const auto list = viewing_.lister.list();
  if (const auto row = style::table_row_at(place, session().size(), selected_in(*list));
      row && *row < std::ssize(list->games())) {
    selected_game_ = game_in_row(*list, *row).id;
    on_key(protocol::Key::enter);
  }
}

void LivePage::draw(protocol::Screen& screen) {
  style::draw_frame(screen, "Watch a game",
                    "Enter: watch  s: sort by the next column  r: reverse  c: surf  q: back");
  std::array<std::string, live_columns.size()> heading;
  std::ranges::copy(live_columns, heading.begin());
  heading.at(sort_column_) += is_reversed_ ? '^' : '*';
  const auto list = viewing_.lister.list();
  const int selected = selected_in(*list);
  const int room = style::table_rows(screen.size());
  const int first = selected / room * room;
  const int end = std::min(first + room, static_cast<int>(list->games().size()));
  std::vector<std::string> rows;
  rows.reserve(static_cast<std::size_t>(end - first));
  std::size_t name_width = 7;
  for (int row = first; row < end; ++row) {
    name_width = std::max(name_width, game_in_row(*list, row).player.size());
  }
  for (int row = first; row < end; ++row) {
    const LiveRow& game = game_in_row(*list, row);
    const std::chrono::seconds idle(game.idle_seconds());
    // Not every guest game's screen can be read.
    const auto own = [&](const std::string& text) {
      return !game.title.empty() && game.max_health == 0 ? "-" : text;
    };
    const bool names_game = !game.title.empty() && game.title != game.background;
    rows.push_back(live_row(
        {game.player, (names_game ? game.title + ": " : "") + game.background,
         own(std::to_string(game.depth)), own(std::to_string(game.turns)),
         own(game.is_withheld ? "withheld" : fmt::format("{}/{}", game.health, game.max_health)),
         minutes_clock(idle), std::to_string(game.watcher_count)},
        name_width));
  }
  style::draw_table(screen, rows.empty() ? "Nobody is playing." : live_row(heading, name_width),
                    rows, selected - first);
}

}  // namespace gloam::daemon
