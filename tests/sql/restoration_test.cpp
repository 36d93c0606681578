#include <catch2/catch.hpp>
#include <fcntl.h>

#include "game/protocol/ledger/restore_entry.hpp"
#include "ops/storage/backups/backup.hpp"
#include "sql/store/backups.hpp"
#include "sql/store/ledger.hpp"
#include "sql/store/ledger_comparison.hpp"
#include "sql/store/schema.hpp"
#include "sql/store/snapshot.hpp"
#include "sql/store/verdicts.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

using Catch::Contains;

std::string backup_of(Connection& database) {
  std::string file;
  ops::write_backup(database, [&file](std::string_view part) { file += part; });
  return file;
}

ops::Restored restore_into(const std::string& url, std::string_view bytes, bool replaces = false) {
  const test::Scratch scratch;
  const daemon::Descriptor file(open(scratch.write("file", bytes).c_str(), O_RDONLY | O_CLOEXEC));
  ops::BackupReader reader(file.get(), "file");
  Connection database(url);
  return ops::restore_backup(database, reader, ops::read_backup_label(reader), replaces);
}

std::int64_t begin_own_sprint(History& history, const std::string& player) {
  return history.begin(player, {.player = player, .mode = "sprint"});
}

/// Its owner is no superuser.
std::string spare_database(History& history) {
  history.database.run_script("create user keeper");
  history.database.run_script("create database spare owner keeper");
  return history.cluster.url() + "&dbname=spare&user=keeper";
}

std::map<std::string, std::multiset<std::string>> every_row(Connection& database) {
  Snapshot snapshot(database);
  std::map<std::string, std::multiset<std::string>> tables;
  for (const TableShape& table : snapshot.tables()) {
    auto& rows = tables[table.name];
    snapshot.copy_rows(table, [&rows](std::string_view row) { rows.emplace(row); });
  }
  return tables;
}

std::string constraints_and_triggers(Connection& database) {
  return database
      .run(R"(select string_agg(line, ' ' order by line) as lines
              from (select conname || pg_get_constraintdef(oid) from pg_constraint where contype = 'f'
                    union all
                    select tgname || tgenabled::text from pg_trigger where not tgisinternal) o (line))")
      .front()
      .text("lines");
}

}  // namespace

TEST_CASE("a restore by an ordinary database user gives back every row of every table") {
  History history;
  for (const std::int64_t id : history.end_random_games(40)) {
    record_verdict(history.database, id, id % 7 != 0, "");
  }
  history.play("ada", {{"score", "5"}}, "tabs\t, \\. and \\N,\nlines\n\\.\nand caf\xc3\xa9");
  const std::string url = spare_database(history);
  CHECK(restore_into(url, backup_of(history.database)).foreign_tables.empty());

  Connection restored(url);
  auto before = every_row(history.database);
  auto after = every_row(restored);
  CHECK(before.at("board_entries").size() > 10);
  CHECK(after.at("ledger").size() == before.at("ledger").size() + 1);
  CHECK(std::ranges::includes(after.at("ledger"), before.at("ledger")));
  before.erase("ledger");
  for (const auto& [table, rows] : before) {
    CAPTURE(table);
    CHECK((after.at(table) == rows));
  }
  CHECK(constraints_and_triggers(restored) == constraints_and_triggers(history.database));
  const protocol::LedgerReport report = check_stored_ledger(restored, "", {});
  CHECK(report.restores == std::vector{report.entries});
}

TEST_CASE("a backup is of one moment while games go on") {
  History history;
  history.end(begin_own_sprint(history, "ada"), {{{"score", "5"}}, ""});
  std::string file;
  int played = 0;
  Connection source(history.cluster.url());
  ops::write_backup(source, [&](std::string_view part) {
    file += part;
    if (++played % 8 == 0) {
      history.play("bob", {{"score", "6"}});
    }
  });
  const std::string url = spare_database(history);
  restore_into(url, file);
  Connection restored(url);
  CHECK(history.all_games().size() > 3);
  CHECK(recent_games(restored, 100).size() == 1);
  CHECK(check_stored_ledger(restored, "", {}).fault_count == 0);
}

TEST_CASE("a restore fences off old holders and gives out no id twice and owns up in the ledger") {
  History history;
  const std::int64_t ended = history.end(begin_own_sprint(history, "ada"), {{{"score", "5"}}, ""});
  const std::int64_t open = begin_own_sprint(history, "ada");
  const Lease lease = take_lease(history.database, open, 1).value().lease;
  const std::string head = protocol::receipt_for(ledger_after(history.database, 2, 1).at(0));
  const std::string file = backup_of(history.database);
  history.database.run("select setval(pg_get_serial_sequence('games', 'id'), 900000)");
  const std::int64_t lost = history.play("bob", {{"score", "6"}});
  const std::string lost_receipt =
      protocol::receipt_for(game_entries(history.database, lost).back());

  CHECK_THROWS_WITH(restore_into(history.cluster.url(), file), Contains("--replace"));
  CHECK_THROWS_WITH(restore_into(history.cluster.url(), file.substr(0, file.size() - 9), true),
                    Contains("truncated"));
  CHECK(find_game(history.database, lost));
  CHECK(restore_into(history.cluster.url(), file, true).rewinding.unfinished_games == 1);

  Connection database(history.cluster.url());
  CHECK_FALSE(find_game(database, lost));
  CHECK_FALSE(find_game(database, ended)->was_restored);
  CHECK(find_game(database, open)->was_restored);
  CHECK_FALSE(end_game(database, lease, {}));
  const protocol::LedgerEntry entry = ledger_after(database, 3, 9).at(0);
  CHECK(entry.kind == "restore");
  CHECK(entry.fields.text("backup_head") == head);
  CHECK(entry.fields.number("replaced_entries") == 5);
  CHECK(protocol::restored_games(entry) == std::vector{open});
  add_account(database, "cy", {});
  CHECK(add_game(database, find_account(database, "cy").value(), {.player = "cy", .mode = "sprint"},
                 {})
            .value() > lost);

  CHECK(check_stored_ledger(database, "", {}).fault_count == 0);
  CHECK_THAT(check_stored_ledger(database, "", {lost_receipt}).faults.at(0).cause,
             Contains("lost by the restore in entry 4"));
  database.run("update games set restored = false");
  CHECK_THAT(check_stored_ledger(database, "", {}).faults.at(0).cause, Contains("not marked"));
}

TEST_CASE("an older backup is restored at its own migration and then migrated") {
  History history;
  const std::string url = spare_database(history);
  Connection older(url);
  {
    Transaction transaction(older);
    apply_migrations(older, 5);
    older.run_script(R"(
      insert into accounts (name) values ('ada');
      insert into games (account_id, mode, slot, ranked, ruleset, version, engine_hash,
                         source_commit, world_commitment, action_commitment, ended_at, score, turns,
                         keys, depth, details, verdict)
      values (1, 'sprint', 'sprint', true, 'r', '1', '', '', '', '', now(), 7, 1, 1, 1, '{}',
              'verified'))");
    transaction.commit();
  }
  restore_into(history.cluster.url(), backup_of(older));
  CHECK(applied_migrations(older) == 5);

  Connection database(history.cluster.url());
  CHECK(applied_migrations(database) == known_migrations());
  CHECK(top_scores(database, 10).at(0).facts.number("score") == 7);
}

TEST_CASE("a restore leaves a stranger's table alone and says that it has none to give back") {
  History history;
  history.database.run_script("create table recipes (name text); insert into recipes values ('x')");
  const std::string file = backup_of(history.database);
  CHECK_THROWS_WITH(restore_into(history.cluster.url(), file, true), Contains("table recipes"));
  CHECK(history.database.run("select from recipes").size() == 1);
  CHECK(restore_into(spare_database(history), file).foreign_tables ==
        std::vector<std::string>{"recipes"});
}

TEST_CASE("more unfinished games than one entry holds take several") {
  History history;
  history.database.run_script(R"(
    insert into accounts (name) values ('ada');
    insert into games (account_id, mode, slot, ranked, ruleset, version, engine_hash,
                       source_commit, world_commitment, action_commitment)
    select 1, 'sprint', n, false, '', '', '', '', '', '' from generate_series(1, 10001) n)");
  const std::string url = spare_database(history);
  restore_into(url, backup_of(history.database));
  Connection restored(url);
  const Ledger entries = ledger_after(restored, 0, 9);
  REQUIRE(entries.size() == 2);
  CHECK(protocol::restored_games(entries[1]) == std::vector<std::int64_t>{10'001});
  CHECK(check_stored_ledger(restored, "", {}).fault_count == 0);
}

TEST_CASE("a scheduled backup is due by the record and one node takes the turn") {
  History history;
  CHECK(is_backup_due(history.database, 2));
  record_backup(history.database, {.bytes = 1});
  CHECK(is_backup_due(history.database, 2));
  record_backup(history.database, {.is_scheduled = true, .bytes = 1});
  history.database.run("update backups set made_at = made_at - interval '90 minutes'");
  CHECK_FALSE(is_backup_due(history.database, 2));
  CHECK(is_backup_due(history.database, 1));
  record_backup(history.database, {.is_scheduled = true, .failure = "no room"});
  CHECK_FALSE(is_backup_due(history.database, 1));
  history.database.run("update backups set made_at = made_at - interval '11 minutes'");
  CHECK(is_backup_due(history.database, 1));

  Connection other(history.cluster.url());
  CHECK(try_to_take_backup_turn(history.database));
  CHECK_FALSE(try_to_take_backup_turn(other));
}

}  // namespace gloam::sql
