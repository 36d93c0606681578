#include "web-scoreboard/tournaments/listing.hpp"

#include <algorithm>
#include <ctime>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/wording.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"
#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {
namespace {

constexpr int most_unclosed_listed = 1000;

}  // namespace

daemon::Tournament named_tournament(const Call& call) {
  auto row = sql::find_tournament(call.database, call.subject);
  if (!row) {
    throw HttpError(404, "there is no tournament " + daemon::in_quotes(call.subject));
  }
  return daemon::with_rules(std::move(*row));
}

// A cursor counts the unclosed tournaments passed, and has an id once it is among the closed.
sql::Paged<daemon::Tournament> list_tournaments(sql::Connection& database,
                                                const sql::Slice& slice) {
  const sql::Cursor after = slice.after.value_or(sql::Cursor());
  std::vector<sql::TournamentRow> rows;
  if (after.id == 0) {
    rows = sql::unclosed_tournaments(database, most_unclosed_listed);
    rows.erase(rows.begin(), rows.begin() + std::min<std::int64_t>(after.passed, std::ssize(rows)));
  }
  std::ranges::move(sql::closed_tournaments(database, after.id, slice.most + 1),
                    std::back_inserter(rows));
  sql::Paged<daemon::Tournament> listed;
  if (std::ssize(rows) > slice.most) {
    rows.resize(slice.most);
    listed.next = sql::Cursor{.id = rows.back().phase == "closed" ? rows.back().id : 0,
                              .passed = after.passed + slice.most};
  }
  std::ranges::transform(rows, std::back_inserter(listed.items), daemon::with_rules);
  return listed;
}

View tournament_view(const daemon::Tournament& tournament) {
  const auto& [row, rules] = tournament;
  return {{"name", row.name},
          {"stopped", tournament.was_cut_short() ? daemon::moment_text(row.stopped_at) : ""},
          {"link", "/tournaments/" + row.name},
          {"title", daemon::title_of(tournament)},
          {"phase", row.phase},
          {"time_left", row.phase == "closed"
                            ? ""
                            : capitalised(daemon::time_left_text(tournament, std::time(nullptr)))},
          {"was_called_off", tournament.was_cut_short() && row.stopped_at < rules.start},
          {"start", time_view(rules.start)},
          {"end", time_view(rules.end)},
          {"mode", capitalised(daemon::joined(rules.modes, ", "))},
          {"entrants", counted(row.entrants, "entrant")},
          {"shares_seed", rules.shares_seed},
          {"is_blitz", rules.blitz.has_value()},
          {"has_clans", rules.clans.has_value()},
          {"is_by_invitation", !rules.invited.empty()}};
}

Views running_tournament_views(sql::Connection& database, std::size_t most) {
  Views views;
  std::vector<sql::TournamentRow> rows = sql::unclosed_tournaments(database, most_unclosed_listed);
  // The server's own challenges are always there, and must not crowd out an event.
  std::ranges::stable_partition(rows, [](const sql::TournamentRow& row) {
    return row.organiser != sql::challenge_organiser;
  });
  for (sql::TournamentRow& row : rows) {
    if (row.phase == "running" && views.size() < most) {
      views.push_back(tournament_view(daemon::with_rules(std::move(row))));
    }
  }
  return views;
}

}  // namespace gloam::web
