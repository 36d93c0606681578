#include "daemon/lobby/pages/tournaments/tournament_list_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "daemon/base/system/unicode.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/pages/tournaments/tournament_page.hpp"
#include "daemon/tournaments/running/wording.hpp"

namespace gloam::daemon {
namespace {

constexpr int most_unclosed_in_lobby = 100;
constexpr int most_closed_in_lobby = 30;
constexpr const char* tournament_columns = "{:<28} {:<18.18} {:>7}  {:<21.21}";

std::vector<Tournament> tournaments_for_lobby(sql::Connection& database) {
  auto rows = sql::unclosed_tournaments(database, most_unclosed_in_lobby);
  std::ranges::stable_partition(rows, [](const auto& row) { return row.phase == "running"; });
  std::ranges::move(sql::closed_tournaments(database, 0, most_closed_in_lobby),
                    std::back_inserter(rows));
  std::vector<Tournament> tournaments;
  std::ranges::transform(rows, std::back_inserter(tournaments), with_rules);
  return tournaments;
}

}  // namespace

void TournamentListPage::on_shown() {
  redraw_every(std::chrono::seconds(5));  // so that the times count down
  fetch(tournaments_for_lobby, [this](std::vector<Tournament> found) {
    const std::int64_t chosen = tournaments_.empty() ? 0 : tournaments_[selected()].row.id;
    tournaments_ = std::move(found);
    const auto kept =
        std::ranges::find(tournaments_, chosen, [](const Tournament& one) { return one.row.id; });
    select(kept == tournaments_.end() ? 0 : static_cast<int>(kept - tournaments_.begin()));
  });
}

void TournamentListPage::on_row_key(protocol::Key key, int row) {
  if (key == protocol::Key::enter) {
    session().open<TournamentPage>(viewing_, tournaments_[row].row.name);
  }
}

void TournamentListPage::draw(protocol::Screen& screen) {
  style::draw_frame(screen, "Tournaments", "Enter: rules, standings and play  q: back");
  const std::int64_t now = std::time(nullptr);
  std::vector<std::string> rows;
  rows.reserve(tournaments_.size());
  for (Tournament& tournament : tournaments_) {
    std::string& phase = tournament.row.phase;
    if (phase == "upcoming" && now >= tournament.rules.start) {
      phase = "running";
    } else if (phase == "running" && now >= tournament.rules.end) {
      phase = "closing";
    }
    const std::string& title = title_of(tournament);
    rows.push_back(fmt::format(tournament_columns, title.substr(0, bytes_that_fit(title, 28)),
                               tournament.row.name, tournament.row.entrants,
                               time_left_text(tournament, now)));
  }
  style::draw_table(screen,
                    rows.empty()
                        ? "There are no tournaments yet."
                        : fmt::format(tournament_columns, "Title", "Name", "Players", "When"),
                    rows, selected());
}

}  // namespace gloam::daemon
