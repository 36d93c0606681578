#include "sql/store/backups/failovers.hpp"

#include "sql/store/database/durability.hpp"

namespace gloam::sql {
namespace {

// pg_upgrade and loading a dump change the system identifier, so neither counts as a failover.
Row compare_timelines(Connection& database, bool is_synchronous) {
  return database
      .run(R"(
    select n.*, (n.system_id, n.timeline, $1::boolean)
                  is distinct from (t.system_id, t.timeline, t.is_synchronous) as has_changed,
           coalesce(n.system_id = t.system_id and n.timeline <> t.timeline and not t.is_synchronous,
                    false) as may_have_lost,
           floor(coalesce(extract(epoch from pg_last_xact_replay_timestamp()),
                          (select time from ledger order by index desc limit 1),
                          extract(epoch from now())))::bigint as complete_until
    from (select system_identifier as system_id,
                 left(pg_walfile_name(pg_current_wal_insert_lsn()), 8) as timeline
          from pg_control_system()) n
    left join timelines t on true)",
           {is_synchronous})
      .front();
}

}  // namespace

std::optional<RestoreOutcome> check_for_failover(Connection& database) {
  const bool is_synchronous = survives_failover(durability_of(database));
  if (!compare_timelines(database, is_synchronous).flag("has_changed")) {
    return std::nullopt;
  }
  Transaction transaction(database);
  database.run("select pg_advisory_xact_lock(hashtext('gloam timelines'))");
  const Row found = compare_timelines(database, is_synchronous);
  std::optional<RestoreOutcome> rewinding;
  if (found.flag("may_have_lost")) {
    rewinding = record_failover(database, found.number("complete_until"));
  }
  database.run("delete from timelines");
  database.run("insert into timelines values (true, $1, $2, $3)",
               {found.number("system_id"), found.text("timeline"), is_synchronous});
  transaction.commit();
  return rewinding;
}

}  // namespace gloam::sql
