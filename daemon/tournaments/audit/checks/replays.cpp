#include "daemon/tournaments/audit/checks/replays.hpp"

#include <fmt/core.h>

#include <mutex>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/verifier/story_builder.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/tournaments/audit/checks/every_core.hpp"
#include "game/protocol/replay/play_time.hpp"

namespace gloam::daemon {
namespace {

/// Limits a false engine, which could otherwise hang on every game or fill memory with its answers.
class EngineAllowance {
 public:
  void charge(const Replayed& replayed, bool should_fail) {
    constexpr std::size_t bytes_per_milestone = 300;
    failures_ += replayed.has_engine_failed && !should_fail ? 1 : 0;
    kept_bytes_ += replayed.game.result.encode().size() + replayed.objection.size() +
                   replayed.game.milestones.size() * bytes_per_milestone +
                   (replayed.luck ? replayed.luck->risks.size() * sizeof(Risk) : 0);
  }

  bool is_spent() const { return failures_ >= 8 || kept_bytes_ > most_bundle_bytes; }

 private:
  int failures_ = 0;
  std::size_t kept_bytes_ = 0;
};

/// Returns whether the game counts as verified.
bool judge_replay(const StartedGame& started, const Replayed& replayed, AuditReport& report) {
  if (!started.rewinding.empty()) {
    report.rejected_games += started.rejection != nullptr ? 1 : 0;
    return false;  // The rewind has already been reported as a fault.
  }
  if (started.rejection != nullptr && replayed.objection.empty()) {
    report.add(started.fault("replay",
                             "the ledger rejects this game, but it verifies; the reason given is " +
                                 in_quotes(started.rejection->fields.text("reason")),
                             started.rejection));
  } else if (started.rejection != nullptr && replayed.true_score && replayed.is_servers_claim) {
    report.add(started.fault(
        "replay",
        fmt::format("the server ended this game itself, made a false claim for it and rejected it: "
                    "its keys give {} points",
                    *replayed.true_score),
        started.rejection));
  } else if (started.rejection != nullptr) {
    ++report.rejected_games;
    report.rejections.push_back({started.id, started.start->fields.text("player"),
                                 replayed.objection, replayed.true_score});
  } else if (!replayed.objection.empty()) {
    report.add(started.fault("replay", replayed.objection));
  } else {
    ++report.verified_games;
    report.voided_games += started.voids.empty() ? 0 : 1;
    note_luck(replayed, started.id, started.start->fields.text("player"), report);
    return true;
  }
  return false;
}

}  // namespace

Replayed replay_game(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay,
                     bool tests_luck) {
  Replayed replayed;
  try {
    StoryBuilder story_builder = StoryBuilder::for_milestones_only();
    const Verdict verdict = verify(sandbox, engine, replay, &story_builder);
    replayed.objection =
        count_events(replay.log, protocol::EventKind::lantern) > 0
            ? "it was given a lantern of the dead, which no tournament game may have"
            : verdict.objection;
    if (verdict.ending) {
      replayed.true_score = verdict.ending->result.number("score");
    }
    replayed.is_servers_claim = !verdict.is_reported && !replay.log.empty() &&
                                replay.log.back().kind == protocol::EventKind::forced_end;
    replayed.game = {replay.result,
                     protocol::seconds_played(replay.log, replay.result.number("keys")),
                     story_builder.story().milestones};
  } catch (const EngineInterrupted& error) {
    return {.objection = error.what(), .has_engine_failed = true, .was_interrupted = true};
  } catch (const EngineError& error) {
    return {.objection = error.what(), .has_engine_failed = true};
  }
  if (!tests_luck || !replayed.objection.empty()) {
    return replayed;
  }
  try {
    replayed.luck = test_luck(sandbox, engine, replay);
  } catch (const EngineError& error) {
    replayed.luck_trouble = error.what();
    replayed.has_engine_failed = true;
  }
  if (replayed.luck && !replayed.luck->is_flagged()) {
    replayed.luck = Luck();
  }
  return replayed;
}

void note_luck(const Replayed& replayed, std::int64_t game_id, const std::string& player,
               AuditReport& report) {
  if (!replayed.luck_trouble.empty() && report.trouble.empty()) {
    report.trouble = fmt::format("the luck test of game {} failed: {}; --no-luck leaves it out",
                                 game_id, replayed.luck_trouble);
  }
  if (replayed.luck) {
    ++report.luck_tested_games;
    if (replayed.luck->is_flagged()) {
      report.flags.push_back({game_id, player, *replayed.luck});
    }
  }
}

std::optional<std::map<std::int64_t, VerifiedGame>> replay_games(
    const Sandbox& sandbox, const AuditEngines& engines,
    const std::vector<StartedGame>& started_games, const AuditRequest& request,
    AuditReport& report) {
  std::vector<std::optional<Replayed>> outcomes(started_games.size());
  std::mutex mutex;
  EngineAllowance allowance;
  std::size_t done = 0;
  on_every_core(started_games.size(), [&](std::size_t index) {
    const StartedGame& started = started_games[index];
    std::unique_lock lock(mutex);
    if (started.file != nullptr && !allowance.is_spent()) {
      lock.unlock();
      Replayed replayed =
          replay_game(sandbox, engines.at(started.ruleset),
                      protocol::decode_replay(*started.file).replay, request.tests_luck);
      lock.lock();
      allowance.charge(replayed, started.rejection != nullptr);
      outcomes[index] = std::move(replayed);
    }
    if (request.progress) {
      request.progress(++done, started_games.size());
    }
  });

  std::map<std::int64_t, VerifiedGame> verified;
  bool is_whole = true;
  for (std::size_t index = 0; index < started_games.size(); ++index) {
    if (auto& replayed = outcomes[index]; replayed && replayed->was_interrupted) {
      report.trouble = fmt::format("game {} was not replayed, so run the audit again: {}",
                                   started_games[index].id, replayed->objection);
      is_whole = false;
    } else if (replayed && judge_replay(started_games[index], *replayed, report)) {
      verified.emplace(started_games[index].id, std::move(replayed->game));
    }
  }
  if (allowance.is_spent()) {
    report.trouble =
        "the replaying was given up, since the engine failed too often or said too much; try "
        "--engine with one that you built";
    return std::nullopt;
  }
  return is_whole ? std::optional(std::move(verified)) : std::nullopt;
}

}  // namespace gloam::daemon
