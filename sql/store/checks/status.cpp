#include "sql/store/checks/status.hpp"

namespace gloam::sql {

BackgroundWork background_work(Connection& database) {
  const Row row = database
                      .run(R"(
    select (select count(*) from verification_jobs) as games_to_verify,
           -- A schedule that fails keeps trying, and a backup by hand must not hide that.
           coalesce((select nullif(failure, '')
                     from backups where is_scheduled and made_at > now() - interval '1 hour'
                     order by made_at desc limit 1),
                    (select failure from backups order by made_at desc limit 1)) as failure,
           (select floor(extract(epoch from max(created_at)))::bigint from server_keys
            where purpose = 'ssh host') as host_key_made_at,
           floor(extract(epoch from good.made_at))::bigint as made_at, good.bytes
    from (select) as one
    left join (select made_at, bytes from backups where failure = ''
               order by made_at desc limit 1) as good on true)")
                      .front();
  return {.games_to_verify = row.number("games_to_verify"),
          .backup_made_at = row.number("made_at"),
          .backup_bytes = row.number("bytes"),
          .backup_failure = row.text("failure"),
          .host_key_made_at = row.number("host_key_made_at")};
}

DatabaseFacts database_facts(Connection& database) {
  const Row row = database
                      .run(R"(
    select floor(extract(epoch from now()))::bigint as now,
           split_part(current_setting('server_version'), ' ', 1) as version,
           pg_database_size(current_database()) as bytes, pg_is_in_recovery() as is_standby,
           current_setting('synchronous_standby_names') <> '' as needs_standby)")
                      .front();
  DatabaseFacts facts{.now = row.number("now"),
                      .version = row.text("version"),
                      .bytes = row.number("bytes"),
                      .is_standby = row.flag("is_standby"),
                      .needs_standby = row.flag("needs_standby")};
  for (const Row& standby : database.run(R"(
         select application_name, state, sync_state, (sent_lsn - replay_lsn)::bigint as behind
         from pg_stat_replication order by application_name)")) {
    facts.standbys.push_back({standby.text("application_name"), standby.text("state"),
                              standby.text("sync_state"), standby.number("behind")});
  }
  return facts;
}

GameCounts game_counts(Connection& database) {
  const Row row = database
                      .run(R"(
    select (select count(*) from leases) as unfinished,
           (select count(*) from leases where node_id in (select id from live_nodes)) as live,
           (select floor(extract(epoch from now() - min(g.ended_at)))::bigint
            from verification_jobs j join games g on g.id = j.game_id) as longest_wait,
           count(*) as rejected,
           count(*) filter (where ended_at > now() - interval '1 day') as rejected_lately
    from games where verdict = 'rejected')")
                      .front();
  return {.live = row.number("live"),
          .saved = row.number("unfinished") - row.number("live"),
          .rejected = row.number("rejected"),
          .rejected_lately = row.number("rejected_lately"),
          .longest_wait_for_verdict_seconds = row.number("longest_wait")};
}

std::int64_t last_audit_record_id(Connection& database) {
  return database.run("select max(id) as id from audit_log").front().number("id");
}

std::map<std::int64_t, AuditRecord> audit_records_after(Connection& database, std::int64_t id) {
  std::map<std::int64_t, AuditRecord> measures;
  for (const Row& row :
       database.run("select * from audit_log where id > $1 order by id limit 100", {id})) {
    measures[row.number("id")] = {row.text("actor"), row.text("action"), row.text("target"),
                                  row.text("remark")};
  }
  return measures;
}

}  // namespace gloam::sql
