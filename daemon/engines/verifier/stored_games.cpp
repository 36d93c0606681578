#include "daemon/engines/verifier/stored_games.hpp"

#include <fmt/core.h>

#include <system_error>
#include <thread>

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/engines/verifier/story_builder.hpp"
#include "daemon/engines/verifier/stranded_games.hpp"
#include "game/protocol/ledger/game_entries.hpp"
#include "sql/store/games/feeds.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/lanterns.hpp"
#include "sql/store/games/resume_points.hpp"
#include "sql/store/games/verdicts.hpp"
#include "sql/store/news/news.hpp"

namespace gloam::daemon {
namespace {

// One failure may be the machine's fault. A game whose replay fails every time is rejected.
constexpr int most_failed_replays = 4;

struct Verifier {
  sql::Connection& database;
  EngineArchive& archive;
  const OnGuestVerified& on_guest_verified;
  sql::GameKinds kinds = sql::GameKinds::all;
  std::stop_token stop;
};

void do_job(const Verifier& verifier, const sql::VerificationJob& job) {
  const auto& [database, archive, on_guest_verified, kinds, stop] = verifier;
  const sql::GameSummary game = sql::find_game(database, job.game_id).value();
  const Engine engine = archived_engine(database, archive, game);
  Judgement judgement;
  try {
    judgement = judge_stored(database, archive.sandbox(), engine, game, stop);
  } catch (const EngineInterrupted&) {
    throw;
  } catch (const EngineError& error) {
    if (job.attempts < most_failed_replays) {
      throw;
    }
    judgement.verdict = {.objection = error.what(), .is_reported = engine.is_guest()};
  }
  const Verdict& verdict = judgement.verdict;
  if (engine.is_guest() && game.verdict == "pending" &&
      (verdict.is_verified() || verdict.is_reported)) {
    on_guest_verified(database, game, verdict);
  }
  record_judgement(database, game.id, judgement);
  if (verdict.is_verified()) {
    log_event(LogLevel::info, "verdict", {{"game", game.id}, {"verdict", "verified"}});
  } else {
    log_event(LogLevel::warning, "verdict",
              {{"game", game.id}, {"verdict", verdict.word()}, {"objection", verdict.objection}});
  }
}

bool do_next_job(const Verifier& verifier) {
  sql::Connection& database = verifier.database;
  sql::Transaction transaction(database);
  const auto job = sql::lock_next_job(database, verifier.kinds);
  if (!job) {
    return false;
  }
  try {
    do_job(verifier, *job);
  } catch (const sql::DatabaseError&) {
    throw;
  } catch (const std::exception& error) {
    log_warning(fmt::format("game {} has no verdict yet: {}", job->game_id, error.what()));
    if (is_machines_fault(error)) {
      sql::retry_job_uncounted(database, job->game_id);
    } else {
      sql::postpone_job(database, job->game_id);
    }
  }
  transaction.commit();
  return true;
}

std::string objection_to_records(const protocol::Replay& replay) {
  if (replay.lacks_proofs()) {
    return "the ledger lacks the game's start or result";
  }
  return replay.proofs ? protocol::objection_to_history(replay.setup, replay.log, *replay.proofs)
                       : "";
}

// Where the seed, log and result are those that the ledger has, it is the game that is not
// repeatable.
bool is_as_it_was_played(const protocol::Replay& replay) {
  return objection_to_setup(replay).empty() && replay.proofs && replay.proofs->result &&
         replay.proofs->result->fields.text("result_hash") ==
             protocol::result_entry_fields(replay.setup.id, replay.setup.player, replay.result,
                                           replay.log)
                 .text("result_hash");
}

}  // namespace

bool is_machines_fault(const std::exception& error) {
  return dynamic_cast<const EngineInterrupted*>(&error) != nullptr ||
         dynamic_cast<const std::system_error*>(&error) != nullptr;
}

Engine archived_engine(sql::Connection& database, EngineArchive& archive,
                       const sql::GameSummary& game) {
  auto engine = archive.find(database, game.ruleset);
  if (!engine) {
    throw std::runtime_error(fmt::format("the archive has no {} engine of ruleset {}",
                                         machine_architecture(), game.ruleset));
  }
  return std::move(*engine);
}

void load_resume_point(sql::Connection& database, GameSoFar& game) {
  if (auto point = game.engine.is_guest()
                       ? sql::resume_point_of(database, game.setup.id, game.survey->event_count)
                       : std::nullopt) {
    game.resume_point =
        std::make_shared<const ResumePoint>(ResumePoint{point->first, std::move(point->second)});
  }
}

Verdict verify_stored(sql::Connection& database, const Sandbox& sandbox, const Engine& engine,
                      const sql::GameSummary& game, StoryBuilder* story_builder,
                      const std::stop_token& stop) {
  try {
    const protocol::Replay replay = sql::secret_replay_with_proofs(database, game);
    Verdict verdict = verify(sandbox, engine, replay, story_builder, stop);
    verdict.is_reported =
        !verdict.is_verified() && engine.is_guest() && is_as_it_was_played(replay);
    if (verdict.is_verified() || verdict.is_reported) {
      verdict.reject_for(objection_to_records(replay));
    }
    if (verdict.is_verified() && verdict.ending->dump != sql::stored_dump_of(database, game)) {
      verdict.objection = "the stored dump is not the one that the replay gives";
    }
    return verdict;
  } catch (const protocol::FormatError& error) {
    return {.objection = std::string("the stored game cannot be read: ") + error.what()};
  }
}

Judgement judge_stored(sql::Connection& database, const Sandbox& sandbox, const Engine& engine,
                       const sql::GameSummary& game, const std::stop_token& stop) {
  if (sql::has_verified_story(database, game.id)) {
    return {verify_stored(database, sandbox, engine, game, nullptr, stop)};
  }
  StoryBuilder story_builder =
      engine.is_guest() ? StoryBuilder::for_milestones_only() : StoryBuilder();
  Judgement judgement{verify_stored(database, sandbox, engine, game, &story_builder, stop)};
  if (judgement.verdict.is_verified()) {
    judgement.story = story_builder.story();
  }
  return judgement;
}

void record_judgement(sql::Connection& database, std::int64_t game_id, const Judgement& judgement) {
  const Verdict& verdict = judgement.verdict;
  sql::record_verdict(database, game_id, verdict.word(), verdict.objection, [&] {
    if (judgement.story) {
      sql::save_verified_story(database, game_id, *judgement.story);
      sql::settle_lanterns(database, game_id);
      sql::publish_result(database, game_id);
      sql::publish_milestones(database, std::span(&game_id, 1));
      sql::announce_result(database, game_id);
    }
  });
}

void verify_waiting_games(sql::Connection& database, EngineArchive& archive,
                          const OnGuestVerified& on_guest_verified) {
  while (do_next_job({database, archive, on_guest_verified})) {
  }
}

void serve_verification_jobs(const std::stop_token& stop, const std::string& database_url,
                             EngineArchive& archive, sql::GameKinds kinds,
                             const OnGuestVerified& on_guest_verified) {
  // A short wait makes stopping prompt. Postponed jobs send no notice, so they are polled for.
  constexpr std::chrono::milliseconds patience{100};
  constexpr int waits_per_look = 10;
  sql::Connection database(database_url);
  for (int waits = 0; !stop.stop_requested(); ++waits) {
    try {
      if (sql::await_job(database, patience) || waits % waits_per_look == 0) {
        while (!stop.stop_requested() &&
               (do_next_job({database, archive, on_guest_verified, kinds, stop}) ||
                examine_stranded_game(database, archive, kinds, stop))) {
        }
      }
    } catch (const sql::DatabaseError&) {
      std::this_thread::sleep_for(patience);  // The node's heartbeat logs the outage.
    }
  }
}

}  // namespace gloam::daemon
