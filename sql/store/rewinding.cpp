#include "sql/store/rewinding.hpp"

#include <algorithm>
#include <span>

#include "game/protocol/ledger/restore_entry.hpp"
#include "sql/store/ledger.hpp"

namespace gloam::sql {
namespace {

// It grows with time, so that a second restore of one backup also clears what the first gave out.
std::int64_t numbers_to_skip(Connection& database, std::int64_t backup_made_at) {
  constexpr std::int64_t margin = 1000;
  const std::int64_t now =
      database.run("select floor(extract(epoch from now()))::bigint as now").front().number("now");
  return margin + std::max<std::int64_t>(now - backup_made_at, 0);
}

// The narrower sequences number things that never leave the database.
void skip_ids(Connection& database, std::int64_t count, const Sequences& replaced) {
  for (const auto& [name, last_value] : stored_sequences(database)) {
    const auto later = replaced.find(name);
    database.run(R"(select setval(seqrelid, $2) from pg_sequence
                    where seqrelid = $1::regclass and seqtypid = 'bigint'::regtype)",
                 {name, std::max(last_value + count, later == replaced.end() ? 0 : later->second)});
  }
}

std::string enter_restore(Connection& database, std::int64_t backup_made_at,
                          std::int64_t replaced_entries, std::span<const std::int64_t> games) {
  const std::int64_t entries =
      database.run("select max(index) as last from ledger").front().number("last");
  const Ledger head = ledger_after(database, entries - 1, 1);
  protocol::Fields fields{{"backup_head", head.empty() ? "" : protocol::receipt_for(head.front())}};
  fields.set("backup_made_at", backup_made_at);
  if (replaced_entries > 0) {
    fields.set("replaced_entries", replaced_entries);
  }
  std::string receipt;
  do {
    const auto part = games.first(std::min(games.size(), protocol::most_games_in_restore_entry));
    games = games.subspan(part.size());
    fields.set("games", protocol::restored_games_text(part));
    receipt = protocol::receipt_for(append_entry(database, "restore", fields));
  } while (!games.empty());
  return receipt;
}

}  // namespace

Rewinding own_up_to_rewinding(Connection& database, std::int64_t backup_made_at,
                              const ReplacedHistory& replaced) {
  const std::int64_t skipped = numbers_to_skip(database, backup_made_at);
  skip_ids(database, skipped, replaced.sequences);
  // No node has the number 0, so a game that was being played is examined as a stranded one.
  database.run(R"(update leases set token = token + $1,
                                    node_id = case when node_id is not null then 0 end)",
               {skipped});
  database.run_script(R"(
    delete from nodes;
    delete from node_reports;
    update guest_sittings set ended_at = now() where ended_at is null;
    delete from guest_screens;
    update games set restored = true where ended_at is null)");
  const std::vector<std::int64_t> games =
      numbers_in(database.run("select id from games where ended_at is null order by id"), "id");

  Rewinding rewinding{.unfinished_games = std::ssize(games)};
  for (const Row& row : database.run(R"(
         select name from tournaments
         where shares_seed and opened_at is not null and closed_at is null order by name)")) {
    rewinding.secret_tournaments.push_back(row.text("name"));
  }
  rewinding.receipt = enter_restore(database, backup_made_at, replaced.ledger_entries, games);
  return rewinding;
}

std::vector<std::int64_t> games_not_marked_restored(Connection& database,
                                                    const std::vector<std::int64_t>& ids) {
  return numbers_in(
      database.run("select id from games where id = any ($1) and not restored order by id",
                   {Array(ids)}),
      "id");
}

}  // namespace gloam::sql
