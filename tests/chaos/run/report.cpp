#include "tests/chaos/run/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "daemon/base/system/files.hpp"

namespace gloam::chaos {
namespace {

int occurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

}  // namespace

std::string describe(const Outcome& outcome, Deployment& deployment) {
  std::string table;
  const auto add = [&](auto count, std::string_view things) {
    table += fmt::format("{:8} {}\n", count, things);
  };
  add(std::reduce(outcome.faults.begin(), outcome.faults.end()), "faults");
  for (std::size_t kind = 0; kind < fault_names.size(); ++kind) {
    add(outcome.faults.at(kind), fmt::format("  {}", fault_names.at(kind)));
  }
  const std::string postgres_log =
      deployment.database().server(0).log() + deployment.database().server(1).log();
  add(occurrences(postgres_log, "automatic recovery in progress"),
      "crash recoveries by PostgreSQL");
  add(occurrences(postgres_log, "No space left on device"), "writes that found the disk full");

  std::size_t keys = 0;
  std::size_t screens = 0;
  for (const Diary& diary : outcome.diaries) {
    keys += diary.sightings.back().key_count;
    screens += diary.sightings.size();
  }
  add(keys, "keys shown");
  add(screens, "screens checked");
  add(outcome.reconnections, "reconnections to a game");
  add(outcome.diaries.size(), "games");
  for (const sql::Row& row : sql::Connection(deployment.admin_url()).run(R"(
         select details ->> 'outcome' as outcome, count(*) from games
         where ended_at is not null group by 1 order by 1)")) {
    add(row.number("count"), fmt::format("  {}", row.text("outcome")));
  }
  const sql::Row counts = sql::Connection(deployment.admin_url())
                              .run(R"(
    select (select count(*) from tournaments) as tournaments,
           (select count(*) from games where tournament_id is not null) as games,
           (select sum(keys) from games where mode = 'nethack') as nethack_keys,
           (select count(*) from guest_sittings) as sittings)")
                              .front();
  add(counts.number("tournaments"), "tournaments");
  add(counts.number("games"), "  games in them");
  add(outcome.seen_turns.size(), "turns seen by watchers");
  add(outcome.refused_watchers, "terminals refused a withheld game");
  add(counts.number("nethack_keys"), "keys in recorded NetHack");
  add(counts.number("sittings"), "sittings of a guest game");
  add(outcome.resumptions.size(), "  returns to either");
  add(std::ranges::count_if(outcome.resumptions,
                            [](const Resumption& each) { return each.found < each.last_shown; }),
      "  of which lost a sitting");
  return table;
}

void keep_logs(Deployment& deployment, const std::filesystem::path& folder) {
  daemon::make_folder(folder);
  for (std::size_t number = 0; number < Database::server_count; ++number) {
    daemon::write_file(folder / fmt::format("postgres-{}.log", number),
                       deployment.database().server(number).log());
  }
  for (std::size_t number = 0; number < Deployment::node_count; ++number) {
    daemon::write_file(folder / fmt::format("node-{}.log", number),
                       deployment.node(number).service.log());
  }
}

}  // namespace gloam::chaos
