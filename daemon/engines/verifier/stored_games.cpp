#include "daemon/engines/verifier/stored_games.hpp"

#include <fmt/core.h>

#include <system_error>
#include <thread>

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/engines/verifier/story_builder.hpp"
#include "daemon/engines/verifier/stranded_games.hpp"
#include "sql/store/games/feeds.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/resume_points.hpp"
#include "sql/store/games/verdicts.hpp"

namespace gloam::daemon {
namespace {

// One failure may be the machine's fault. A game whose replay fails every time is rejected.
constexpr int most_failed_replays = 4;

void do_job(sql::Connection& database, EngineArchive& archive, const sql::VerificationJob& job,
            const OnGuestVerified& on_guest_verified) {
  const sql::GameSummary game = sql::find_game(database, job.game_id).value();
  const Engine engine = archived_engine(database, archive, game);
  Judgement judgement;
  try {
    judgement = judge_stored(database, archive.sandbox(), engine, game);
  } catch (const EngineInterrupted&) {
    throw;
  } catch (const EngineError& error) {
    if (job.attempts < most_failed_replays) {
      throw;
    }
    judgement.verdict.objection = error.what();
  }
  if (engine.is_guest() && judgement.story) {
    on_guest_verified(database, game, judgement.verdict);
  }
  record_judgement(database, game.id, judgement);
  const Verdict& verdict = judgement.verdict;
  if (verdict.is_verified()) {
    log_event(LogLevel::info, "verdict", {{"game", game.id}, {"verdict", "verified"}});
  } else {
    log_event(LogLevel::warning, "verdict",
              {{"game", game.id}, {"verdict", "rejected"}, {"objection", verdict.objection}});
  }
}

bool do_next_job(sql::Connection& database, EngineArchive& archive,
                 const OnGuestVerified& on_guest_verified) {
  sql::Transaction transaction(database);
  const auto job = sql::lock_next_job(database);
  if (!job) {
    return false;
  }
  try {
    do_job(database, archive, *job, on_guest_verified);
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
                      const sql::GameSummary& game, StoryBuilder* story_builder) {
  try {
    const protocol::Replay replay = sql::secret_replay_with_proofs(database, game);
    Verdict verdict = verify(sandbox, engine, replay, story_builder);
    if (verdict.is_verified() && replay.lacks_proofs()) {
      verdict.objection = "the ledger lacks the game's start or result";
    }
    if (verdict.is_verified() && replay.proofs) {
      verdict.objection = protocol::objection_to_history(replay.setup, replay.log, *replay.proofs);
    }
    if (verdict.is_verified() && verdict.ending->dump != sql::dump_of(database, game)) {
      verdict.objection = "the stored dump is not the one that the replay gives";
    }
    return verdict;
  } catch (const protocol::FormatError& error) {
    return {.objection = std::string("the stored game cannot be read: ") + error.what()};
  }
}

Judgement judge_stored(sql::Connection& database, const Sandbox& sandbox, const Engine& engine,
                       const sql::GameSummary& game) {
  if (sql::has_verified_story(database, game.id)) {
    return {verify_stored(database, sandbox, engine, game)};
  }
  StoryBuilder story_builder;
  Judgement judgement{verify_stored(database, sandbox, engine, game, &story_builder)};
  if (judgement.verdict.is_verified()) {
    judgement.story = story_builder.story();
  }
  return judgement;
}

void record_judgement(sql::Connection& database, std::int64_t game_id, const Judgement& judgement) {
  const Verdict& verdict = judgement.verdict;
  sql::record_verdict(database, game_id, verdict.is_verified(), verdict.objection, [&] {
    if (judgement.story) {
      sql::save_verified_story(database, game_id, *judgement.story);
      sql::publish_result(database, game_id);
      sql::publish_milestones(database, std::span(&game_id, 1));
    }
  });
}

void verify_waiting_games(sql::Connection& database, EngineArchive& archive,
                          const OnGuestVerified& on_guest_verified) {
  while (do_next_job(database, archive, on_guest_verified)) {
  }
}

void serve_verification_jobs(const std::stop_token& stop, const std::string& database_url,
                             EngineArchive& archive, const OnGuestVerified& on_guest_verified) {
  // A short wait makes stopping prompt. Postponed jobs send no notice, so they are polled for.
  constexpr std::chrono::milliseconds patience{100};
  constexpr int waits_per_look = 10;
  sql::Connection database(database_url);
  for (int waits = 0; !stop.stop_requested(); ++waits) {
    try {
      if (sql::await_job(database, patience) || waits % waits_per_look == 0) {
        while (!stop.stop_requested() && (do_next_job(database, archive, on_guest_verified) ||
                                          examine_stranded_game(database, archive))) {
        }
      }
    } catch (const sql::DatabaseError&) {
      std::this_thread::sleep_for(patience);  // The node's heartbeat logs the outage.
    }
  }
}

}  // namespace gloam::daemon
