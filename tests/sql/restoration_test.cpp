#include <catch2/catch.hpp>
#include <fcntl.h>

#include <ctime>

#include "game/protocol/ledger/restore_entry.hpp"
#include "ops/cli/storage/backups/backup.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/backups/backups.hpp"
#include "sql/store/boards/boards.hpp"
#include "sql/store/checks/ledger_comparison.hpp"
#include "sql/store/database/moves.hpp"
#include "sql/store/database/schema.hpp"
#include "sql/store/database/snapshot.hpp"
#include "sql/store/games/verdicts.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

using Catch::Contains;

std::string backup_of(Connection& database) {
  std::string file;
  ops::write_backup(database, [&file](std::string_view part) { file += part; });
  record_backup(database, {.bytes = std::ssize(file)});
  return file;
}

ops::Restored restore_into(const std::string& url, std::string_view bytes,
                           const RestoreOptions& terms = {}) {
  const test::Scratch scratch;
  const daemon::Descriptor file(open(scratch.write("file", bytes).c_str(), O_RDONLY | O_CLOEXEC));
  ops::BackupReader reader(file.get(), "file");
  Connection database(url);
  Transaction transaction(database);
  ops::Restored restored =
      ops::restore_backup(database, reader, ops::read_backup_label(reader), terms);
  transaction.commit();
  return restored;
}

std::int64_t begin_own_sprint(History& history, const std::string& player) {
  return history.begin(player, {.player = player, .mode = "sprint"});
}

void add_key_to(History& history, const Lease& lease) {
  const Append append{.lease = lease,
                      .event_count = 1,
                      .encoded_events = protocol::encode_events(
                          protocol::Log{protocol::key_event(protocol::key_of('.'))})};
  REQUIRE(append_events(history.database, {&append, 1}).size() == 1);
}

protocol::Bytes32 signer_of(Connection& database) { return signing_key(database).public_key(); }

/// Makes a database whose owner is not a superuser.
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

TEST_CASE("a move by an ordinary database user gives back every row of every table") {
  History history;
  for (const std::int64_t id : history.end_random_games(40)) {
    record_verdict(history.database, id, id % 7 != 0 ? "verified" : "rejected", "");
  }
  history.play("ada", {{"score", "5"}}, "tabs\t, \\. and \\N,\nlines\n\\.\nand caf\xc3\xa9");
  const std::string url = spare_database(history);
  const std::int64_t open = begin_own_sprint(history, "ada");
  set_recovery_codes(history.database, history.account("ada"), {"code"});
  close_for_move(history.database, "there");
  CHECK_THROWS_WITH(history.account("bob"), Contains("closed_for_a_move"));
  CHECK_THROWS_WITH(migrate(history.database), Contains("closed when its server moved"));
  CHECK_THROWS_WITH(close_for_move(history.database, "elsewhere"), Contains("another place"));
  const std::string file = backup_of(history.database);
  CHECK_THROWS_WITH(restore_into(url, file, {.expected_move = "elsewhere"}),
                    Contains("--not-a-move"));
  CHECK(restore_into(url, file, {.expected_move = "there"}).foreign_tables.empty());

  Connection restored(url);
  auto before = every_row(history.database);
  auto after = every_row(restored);
  CHECK(before.at("board_entries").size() > 10);
  CHECK(after.at("ledger").size() == before.at("ledger").size() + 1);
  CHECK(std::ranges::includes(after.at("ledger"), before.at("ledger")));
  CHECK(find_game(restored, open)->ranked);
  for (const char* const table : {"ledger", "leases", "moves", "backups"}) {
    before.erase(table);
  }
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
  add_key_to(history, lease);
  history.database.run("select setval(pg_get_serial_sequence('games', 'id'), 900000)");
  const std::int64_t lost = history.play("bob", {{"score", "6"}});
  const std::string lost_receipt =
      protocol::receipt_for(game_entries(history.database, lost).back());

  CHECK_THROWS_WITH(restore_into(history.cluster.url(), file), Contains("--replace"));
  CHECK_THROWS_WITH(
      restore_into(history.cluster.url(), file.substr(0, file.size() - 9), {.replaces = true}),
      Contains("truncated"));
  CHECK(find_game(history.database, lost));
  CHECK(restore_into(history.cluster.url(), file, {.replaces = true}).rewinding.rewound_games == 1);

  Connection database(history.cluster.url());
  CHECK_FALSE(find_game(database, lost));
  CHECK_FALSE(find_game(database, ended)->was_restored);
  CHECK(find_game(database, open)->was_restored);
  CHECK_FALSE(find_game(database, open)->ranked);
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
  database.run("update games set ranked = true");
  CHECK_THAT(check_stored_ledger(database, "", {}).faults.at(0).cause,
             Contains("stored as ranked"));
  database.run("update games set ranked = not restored, restored = false");
  CHECK_THAT(check_stored_ledger(database, "", {}).faults.at(0).cause, Contains("not marked"));
}

TEST_CASE("a game keeps its rank only while the replaced database shows it untouched") {
  History history;
  const std::int64_t idle = begin_own_sprint(history, "ada");
  const std::int64_t played = begin_own_sprint(history, "bob");
  const std::int64_t ended = begin_own_sprint(history, "cy");
  const std::string file = backup_of(history.database);
  add_key_to(history, take_lease(history.database, played, 1).value().lease);
  history.end(ended, {{{"score", "5"}}, ""});
  const auto ranked_after_restore = [&](const std::string& url) {
    restore_into(url, file, {.replaces = true});
    Connection database(url);
    CHECK(check_stored_ledger(database, "", {}).fault_count == 0);
    return numbers_in(database.run("select id from games where ranked"), "id");
  };
  // The second restore finds the same logs, and must not take that for proof.
  const std::string spare = spare_database(history);
  for (int count = 0; count < 2; ++count) {
    CHECK(ranked_after_restore(history.cluster.url()) == std::vector{idle});
    CHECK(ranked_after_restore(spare).empty());
  }

  Transaction transaction(history.database);
  append_entry(history.database, "start", {{"game", "77"}});
  append_entry(history.database, "unrank", {{"game", "77"}});
  transaction.commit();
  CHECK_THAT(check_stored_ledger(history.database, "", {}).faults.at(0).cause,
             Contains("only a restore"));
}

TEST_CASE("a restore revives no account, password, code or key and lifts no ban") {
  History history;
  Connection& database = history.database;
  const Account ada = history.account("ada");
  Account bob = history.account("bob");
  const Account cy = history.account("cy");
  set_password_hash(database, ada, "old");
  set_password_hash(database, cy, "old");
  add_keys(database, ada, {"stolen"});
  set_recovery_codes(database, ada, {"used", "unused"});
  database.run("insert into mail (recipient_id, sender_id, body) values ($1, $2, 'hi')",
               {cy.id, ada.id});
  replace_secret(database, "ssh host", "leaked");
  const protocol::Bytes32 leaked = signer_of(database);
  const std::string file = backup_of(database);

  set_password_hash(database, ada, "new");
  remove_key(database, ada, "stolen");
  use_recovery_code(database, ada, "used");
  bob.ban_reason = "spam";
  save_flags(database, bob);
  add_address_ban(database, {"192.0.2.0/24", "spam"});
  delete_account(database, cy);
  history.account("dee");
  replace_secret(database, "ssh host", "fresh");
  rotate_signing_key(database);
  const protocol::Bytes32 rotated = signer_of(database);

  const auto codes = [](Connection& of) {
    return of.run("select string_agg(code_hash, ' ') from recovery_codes")
        .front()
        .text("string_agg");
  };
  SECTION("over the newer database") {
    CHECK_FALSE(
        restore_into(history.cluster.url(), file, {.replaces = true}).rewinding.accounts_as_of);
    CHECK(credentials_of(database, ada).password_hash == "new");
    CHECK(credentials_of(database, ada).public_keys.empty());
    CHECK(codes(database) == "unused");
    CHECK(find_account(database, "bob")->ban_reason == "spam");
    CHECK(address_bans(database).size() == 1);
    CHECK(find_account(database, "cy")->is_deleted);
    CHECK(credentials_of(database, cy).password_hash.empty());
    CHECK(database.run("select from mail").empty());
    CHECK(find_account(database, "dee"));
    CHECK(stored_secret(database, "ssh host") == "fresh");
    CHECK(signer_of(database) == rotated);
    CHECK(check_stored_ledger(database, "", {}).fault_count == 0);
  }
  SECTION("without it, or told to ignore it, or over a damaged one") {
    const auto check_secrets_are_new = [&](const std::string& url, const RestoreOptions& terms) {
      CHECK(restore_into(url, file, terms).rewinding.accounts_as_of);
      Connection restored(url);
      CHECK(credentials_of(restored, ada).password_hash == "old");
      CHECK(codes(restored).empty());
      CHECK(signer_of(restored) != leaked);
      CHECK(signer_of(restored) != rotated);
      CHECK(check_stored_ledger(restored, "", {}).fault_count == 0);
    };
    check_secrets_are_new(spare_database(history), {});
    check_secrets_are_new(history.cluster.url(), {.replaces = true, .keeps_newer_accounts = false});
    database.run_script("drop table address_bans");
    check_secrets_are_new(history.cluster.url(), {.replaces = true});
  }
}

TEST_CASE("a copy that was restored from an earlier backup is no newer state") {
  History history;
  const Account ada = history.account("ada");
  const std::string earlier = backup_of(history.database);
  set_password_hash(history.database, ada, "new");
  const std::int64_t then = std::time(nullptr);
  REQUIRE(test::eventually([then] { return std::time(nullptr) > then; }));
  const std::string later = backup_of(history.database);
  const std::string url = spare_database(history);
  restore_into(url, earlier);
  restore_into(url, later, {.replaces = true});
  Connection restored(url);
  CHECK(credentials_of(restored, ada).password_hash == "new");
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
  CHECK_THROWS_WITH(restore_into(history.cluster.url(), file, {.replaces = true}),
                    Contains("table recipes"));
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
  REQUIRE(std::ranges::count(entries, "restore", &protocol::LedgerEntry::kind) == 2);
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
  rotate_signing_key(history.database);
  CHECK(is_backup_due(history.database, 2));
  record_backup(history.database, {.is_scheduled = true, .failure = "no room"});
  CHECK_FALSE(is_backup_due(history.database, 1));
  history.database.run("update backups set made_at = made_at - interval '11 minutes'");
  CHECK(is_backup_due(history.database, 1));

  Connection other(history.cluster.url());
  CHECK(try_to_take_backup_turn(history.database));
  CHECK_FALSE(try_to_take_backup_turn(other));
}

}  // namespace gloam::sql
