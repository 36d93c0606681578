#include "sql/store/backups/replaced_state.hpp"

#include <fmt/core.h>

#include "sql/connection/bulk.hpp"
#include "sql/store/database/moves.hpp"

namespace gloam::sql {
namespace {

void copy_replaced_rows(Connection& database) {
  for (const char* const table :
       {"accounts", "account_keys", "recovery_codes", "shuns", "imported_accounts", "address_bans",
        "server_state", "audit_log", "server_keys", "former_names", "erased_accounts",
        "account_emails", "forbidden_names", "sanction_ends", "struck_results"}) {
    if (!has_table(database, table)) {
      continue;  // The database is of an earlier release.
    }
    Bulk(database).run(
        fmt::format("insert into replaced select '{0}', to_jsonb(t) from {0} t", table));
  }
  Bulk(database).run(
      fmt::format("insert into replaced select 'games', data from ({}) g", unfinished_games_query));
  database.run_script(R"(
    insert into replaced
    select 'tournaments', jsonb_build_object(
             'name', name, 'has_stopped', stopped_at is not null,
             'games', (select count(*) from games where tournament_id = t.id))
    from tournaments t
    union all
    select 'restores', fields || jsonb_build_object('signature', encode(signature, 'hex'))
    from ledger where kind = 'restore'
    union all
    select 'feeds', jsonb_build_object('feed', feed, 'served', max(first_byte + octet_length(line)))
    from feed_lines group by feed
    union all
    select 'feeds', jsonb_build_object('feed', 'guests/' || name, 'served', log_length)
    from guest_games
    union all
    select 'last use', to_jsonb(floor(extract(epoch from greatest(
             (select max(made_at) from backups), (select max(seen_at) from nodes),
             (select max(at) from audit_log), (select max(created_at) from accounts),
             (select to_timestamp(time) from ledger order by index desc limit 1)))))
    )");
  if (has_table(database, "feed_breaks")) {
    database.run_script(R"(
      insert into replaced
      select 'feeds', jsonb_build_object('feed', feed, 'served', first_byte + width)
      from feed_breaks)");
  }
  Bulk(database).run(R"(
    insert into replaced
    select 'saves', jsonb_build_array(account_id, game, encode(sha256(archive), 'hex'))
    from guest_folders
    union all
    select 'rulings', jsonb_build_object('index', index, 'kind', kind, 'fields', fields,
                                         'signature', encode(signature, 'hex'))
    from ledger where kind in ('disqualify', 'requalify', 'strike', 'unstrike', 'clan_name');
    analyze replaced)");
}

}  // namespace

void note_no_replaced_state(Connection& database) {
  database.run_script(R"(
    drop table if exists pg_temp.replaced;
    create temporary table replaced (source text, data jsonb) on commit drop)");
}

ReplacedState note_replaced_state(Connection& database) {
  note_no_replaced_state(database);
  ReplacedState state;
  if (applied_migrations(database) == 0 || move_code_of(database)) {
    return state;
  }
  database.run_script("savepoint noting");
  try {
    copy_replaced_rows(database);
    const Rows ledger = database.run(R"(
      select greatest((select max(index) from ledger), max((data ->> 'replaced_entries')::bigint)) as entries
      from replaced where source = 'restores')");
    state = {.is_available = true,
             .lineage = lineage_of(database),
             .ledger_entries = ledger.front().number("entries"),
             .sequences = stored_sequences(database)};
  } catch (const DatabaseError&) {
    // Damage to the database may be the very reason for the restore.
    database.run_script("rollback to noting");
  }
  return state;
}

void check_replaced_state(Connection& database, std::int64_t backup_made_at, ReplacedState& state) {
  const bool is_later =
      !database
           .run("select from replaced where source = 'last use' and data >= to_jsonb($1::bigint)",
                {backup_made_at})
           .empty();
  if (!is_later || state.lineage != lineage_of(database)) {
    database.run_script("delete from replaced");
    state = {};
  }
}

}  // namespace gloam::sql
