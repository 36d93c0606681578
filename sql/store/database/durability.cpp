#include "sql/store/database/durability.hpp"

namespace gloam::sql {

Durability durability_of(Connection& database) {
  // A base backup and a logical subscriber stream too, but neither can be promoted.
  const Row row = database
                      .run(R"(
    with standbys as (
      select sync_state, flush_lsn from pg_stat_replication
      where application_name not in ('pg_basebackup', 'pg_receivewal')
        and coalesce(state, '') not in ('startup', 'backup')
        and not exists (select from pg_replication_slots
                        where active_pid = pid and slot_type = 'logical'))
    select current_setting('fsync')::boolean as fsync,
           current_setting('full_page_writes')::boolean as full_page_writes,
           current_setting('synchronous_commit') as synchronous_commit,
           current_setting('synchronous_standby_names') <> '' as awaits_standby,
           (select count(*) from standbys) as standbys,
           (select count(*) from standbys where sync_state = 'async' and flush_lsn is not null)
             as asynchronous_standbys)")
                      .front();
  return {.fsync = row.flag("fsync"),
          .full_page_writes = row.flag("full_page_writes"),
          .synchronous_commit = row.text("synchronous_commit"),
          .awaits_standby = row.flag("awaits_standby"),
          .standbys = row.number("standbys"),
          .asynchronous_standbys = row.number("asynchronous_standbys"),
          .has_other_hosts = database.has_other_hosts()};
}

bool survives_failover(const Durability& durability) {
  return durability.awaits_standby && durability.asynchronous_standbys == 0 &&
         durability.synchronous_commit != "off" && durability.synchronous_commit != "local";
}

std::vector<std::string> warnings_of(const Durability& durability) {
  std::vector<std::string> warnings;
  const auto warn_if = [&](bool applies, const char* warning) {
    if (applies) {
      warnings.emplace_back(warning);
    }
  };
  const std::string& commit = durability.synchronous_commit;
  const bool may_fail_over = durability.standbys > 0 || durability.has_other_hosts;
  warn_if(
      !durability.fsync,
      "the database has fsync off, so a power cut can lose keys and corrupt it: set fsync = on");
  warn_if(!durability.full_page_writes,
          "the database has full_page_writes off, so a power cut can corrupt it: set "
          "full_page_writes = on, unless its file system never tears a page");
  warn_if(commit == "off",
          "the database has synchronous_commit off, so a crash can lose keys: set "
          "synchronous_commit = on");
  warn_if(commit == "local" && (may_fail_over || durability.awaits_standby),
          "the database has synchronous_commit = local, so a failover can lose keys: set "
          "synchronous_commit = on");
  warn_if(commit == "remote_write" && durability.awaits_standby,
          "the database has synchronous_commit = remote_write, so a power cut at both servers and "
          "a failover can lose keys: set synchronous_commit = on");
  warn_if(may_fail_over && !durability.awaits_standby,
          "the database has no synchronous standby, so a failover can lose keys: run a standby, "
          "and name it in synchronous_standby_names");
  warn_if(durability.awaits_standby && durability.asynchronous_standbys > 0,
          "the database has a standby that is not synchronous, so a failover to it can lose keys: "
          "add it to synchronous_standby_names, or never promote it");
  warn_if(durability.awaits_standby && commit != "local" && commit != "off" &&
              durability.standbys == durability.asynchronous_standbys,
          "the database's synchronous standby is not connected, so games are paused: start it, or "
          "empty synchronous_standby_names to go on without one");
  return warnings;
}

}  // namespace gloam::sql
