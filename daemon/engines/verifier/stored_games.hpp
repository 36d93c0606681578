#pragma once

#include <functional>
#include <stop_token>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "sql/store/games/stories.hpp"
#include "sql/store/games/verdicts.hpp"

namespace gloam::daemon {

/// Whether an engine was interrupted, or could not be started.
bool is_machines_fault(const std::exception& error);

/// Throws if the archive has no engine of the game's ruleset for this machine.
Engine archived_engine(sql::Connection& database, EngineArchive& archive,
                       const sql::GameSummary& game);

/// Gives a surveyed game its resume point, if it is a guest game that has one.
void load_resume_point(sql::Connection& database, GameSoFar& game);

/// Checks an ended game as the database holds it: seed, log, result and dump.
Verdict verify_stored(sql::Connection& database, const Sandbox& sandbox, const Engine& engine,
                      const sql::GameSummary& game, StoryBuilder* story_builder = nullptr,
                      const std::stop_token& stop = {});

struct Judgement {
  Verdict verdict;
  /// This is set only when the game is verified for the first time.
  std::optional<sql::Story> story;
};

/// Like `verify_stored`, but also gathers the game's story if none is stored.
Judgement judge_stored(sql::Connection& database, const Sandbox& sandbox, const Engine& engine,
                       const sql::GameSummary& game, const std::stop_token& stop = {});

/// Stores the verdict and the story, and publishes the game. Call last in a transaction, since the
/// feeds wait for its commit.
void record_judgement(sql::Connection& database, std::int64_t game_id, const Judgement& judgement);

/// Is called in the transaction that stores a guest game's first verdict, unless that rejects it.
using OnGuestVerified =
    std::function<void(sql::Connection&, const sql::GameSummary&, const Verdict&)>;

/// Runs the queued verification jobs that no other verifier has taken.
void verify_waiting_games(
    sql::Connection& database, EngineArchive& archive,
    const OnGuestVerified& on_guest_verified = [](auto&&...) {});

/// Works through the queue of ended games, and the stranded games, until asked to stop.
void serve_verification_jobs(const std::stop_token& stop, const std::string& database_url,
                             EngineArchive& archive, sql::GameKinds kinds,
                             const OnGuestVerified& on_guest_verified);

}  // namespace gloam::daemon
