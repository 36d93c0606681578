#include "sql/store/backups/backups.hpp"

#include "sql/store/database/catalogue.hpp"

namespace gloam::sql {

void record_backup(Connection& database, const BackupAttempt& attempt) {
  if (!has_table(database, "backups")) {
    return;
  }
  database.run("insert into backups (bytes, failure, is_scheduled) values ($1, $2, $3)",
               {attempt.bytes, attempt.failure, attempt.is_scheduled});
  database.run(R"(
    delete from backups
    where made_at in (select made_at from backups where ((failure = ''), is_scheduled) = ($1, $2)
                      order by made_at desc offset 100))",
               {attempt.failure.empty(), attempt.is_scheduled});
}

// A time in the future comes from a clock that has since been corrected, so it is ignored. A new
// key makes a backup due, because an earlier backup would bring the old key back.
bool is_backup_due(Connection& database, std::int64_t every_hours) {
  return database
      .run(R"(
    select from backups
    where is_scheduled and made_at < now() + interval '1 hour'
      and extract(epoch from now() - made_at)
            < case failure when '' then $1::numeric * 3600 else 600 end
      and (failure <> '' or not exists (select from server_keys where created_at > made_at
                                                                  and created_at <= now())))",
           {every_hours})
      .empty();
}

bool try_to_take_backup_turn(Connection& database) {
  return database.run("select pg_try_advisory_lock(hashtext('gloam backup')) as is_taken")
      .front()
      .flag("is_taken");
}

}  // namespace gloam::sql
