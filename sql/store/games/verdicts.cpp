#include "sql/store/games/verdicts.hpp"

#include "sql/store/games/ledger_games.hpp"

namespace gloam::sql {

// A long log takes seconds to verify, and a player can end one such game a minute. So a job is
// ordered a second later for each 10,000 keys, and short games overtake it.
std::optional<VerificationJob> lock_next_job(Connection& database, GameKinds kinds) {
  const Rows rows = database.run(R"(
    select game_id, attempts from verification_jobs
    where not_before <= now()
      and $1 in (0, 1 + (select details ? 'guest' from games where id = game_id)::integer)
    order by not_before + (select keys from games where id = game_id) * interval '0.1 ms'
    limit 1 for update skip locked)",
                                 {static_cast<int>(kinds)});
  if (rows.empty()) {
    return std::nullopt;
  }
  database.run("set local idle_in_transaction_session_timeout = '5h'");
  return VerificationJob{.game_id = rows.front().number("game_id"),
                         .attempts = static_cast<int>(rows.front().number("attempts"))};
}

void postpone_job(Connection& database, std::int64_t game_id) {
  database.run(R"(
    update verification_jobs
    set attempts = attempts + 1,
        not_before = clock_timestamp() + interval '1 second' * 2 ^ least(attempts, 12)
    where game_id = $1)",
               {game_id});
}

void retry_job_uncounted(Connection& database, std::int64_t game_id) {
  database.run(R"(update verification_jobs set not_before = clock_timestamp() + interval '3 seconds'
                  where game_id = $1)",
               {game_id});
}

bool await_job(Connection& database, std::chrono::milliseconds patience) {
  return !database.notifications("listen gloam_jobs", patience).empty();
}

void record_verdict(Connection& database, std::int64_t game_id, const std::string& verdict,
                    const std::string& reason, const std::function<void()>& publish) {
  // The job is locked first, in the same order as a verifier's locks. Every other verdict waits for
  // this one's commit, so the long time-out for replaying ends here.
  database.run(R"(
    with job as (delete from verification_jobs where game_id = $1 returning true)
    update games set verdict = $2, verdict_reason = $3
    where id = $1 and (select count(*) from job) >= 0
    returning set_config('idle_in_transaction_session_timeout', '10s', true))",
               {game_id, verdict, reason});
  if (publish) {
    publish();
  }
  enter_verdict(database, game_id, verdict, reason);
}

}  // namespace gloam::sql
