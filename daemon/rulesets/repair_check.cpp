#include "daemon/rulesets/repair_check.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/tournaments/audit/checks/every_core.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/key_log.hpp"

namespace gloam::daemon {
namespace {

struct GameToCompare {
  std::int64_t id = 0;
  protocol::Setup setup;
  /// The log, with its voids applied.
  protocol::Log log;
  /// The stored ending. Empty if the game has not ended.
  std::optional<protocol::Ending> claim;
  std::string verdict;
};

/// Everything that an engine reports while it replays a log.
struct EngineTrace {
  /// Empty unless the engine crashed or hung.
  std::string failure;
  std::optional<protocol::Disagreement> disagreement;
  protocol::Fields status;
  std::vector<protocol::Fields> milestones;
  std::optional<protocol::Ending> ending;
};

EngineTrace trace_game(const Sandbox& sandbox, const Engine& engine, const GameToCompare& game) {
  constexpr std::size_t most_milestones = 1024;
  EngineTrace trace;
  try {
    BlockingEngine verifier(sandbox, *engine.image);
    verifier.ask(start_question(game.setup, {{"use", "verify"}}));
    for (const Question& question : history_questions(game.log)) {
      protocol::Reply reply = verifier.ask(question);
      if (reply.disagreement) {
        return {.disagreement = reply.disagreement};
      }
      trace.status = std::move(reply.status);
      if (trace.milestones.size() < most_milestones) {
        trace.milestones.insert(trace.milestones.end(), reply.milestones.begin(),
                                reply.milestones.end());
      }
      if (reply.ending) {
        trace.ending = std::move(reply.ending);
      }
    }
    // Only a result has the hash of the whole state, so an unfinished game is given one.
    if (!game.claim && !trace.ending &&
        protocol::lists(engine.hello.text("events"), "forced_end")) {
      const protocol::Log end{{.kind = protocol::EventKind::forced_end, .data = "compared"}};
      trace.ending = verifier.ask(history_questions(end).front()).ending;
    }
  } catch (const EngineInterrupted&) {
    throw;  // Otherwise a game that the old engine can replay would seem to crash it.
  } catch (const EngineError& error) {
    return {.failure = error.what()};
  }
  return trace;
}

std::string changed_field(const protocol::Fields& was, const protocol::Fields& is) {
  // The most readable fields are compared first, since a differing hash explains little.
  std::vector<std::string> names{"score", "outcome", "turns", "depth"};
  for (const auto* fields : {&was, &is}) {
    for (const auto& [name, value] : *fields) {
      names.push_back(name);
    }
  }
  for (const std::string& name : names) {
    if (was.text(name) != is.text(name)) {
      return fmt::format("its {} becomes {}, from {}", printable(name), in_quotes(is.text(name)),
                         in_quotes(was.text(name)));
    }
  }
  return "";
}

std::string changed_ending(const std::optional<protocol::Ending>& was,
                           const std::optional<protocol::Ending>& is) {
  if (was.has_value() != is.has_value()) {
    return was ? "it no longer ends" : "it now ends";
  }
  if (was == is) {
    return "";
  }
  const std::string field = changed_field(was->result, is->result);
  return field.empty() ? "its dump changes" : field;
}

/// How a replay departs from what is stored. Empty if it does not.
std::string departure_from_record(const GameToCompare& game, const EngineTrace& trace) {
  if (!trace.failure.empty()) {
    return trace.failure;
  }
  if (const auto& found = trace.disagreement) {
    return fmt::format("event {} disagrees: {}", found->event, found->reason);
  }
  return game.claim ? changed_ending(game.claim, trace.ending) : "";
}

std::string departure_from_old(const GameToCompare& game, const EngineTrace& old,
                               const EngineTrace& repaired) {
  if (old.disagreement && repaired.failure.empty()) {
    return repaired.disagreement && repaired.disagreement->event == old.disagreement->event
               ? ""
               : fmt::format("event {} no longer disagrees", old.disagreement->event);
  }
  if (!repaired.failure.empty() || repaired.disagreement) {
    return departure_from_record(game, repaired);
  }
  // An unfinished game has a result only for this comparison, so its status says more.
  const std::string ending = changed_ending(old.ending, repaired.ending);
  const std::string status = changed_field(old.status, repaired.status);
  if (!ending.empty() || !status.empty()) {
    return status.empty() || (game.claim && !ending.empty()) ? ending : status;
  }
  return old.milestones == repaired.milestones ? "" : "its milestones change";
}

struct ComparisonOutcome {
  std::string difference;
  bool is_mended = false;
  bool still_fails = false;
};

ComparisonOutcome compare_engines_on(const Sandbox& sandbox, const std::optional<Engine>& old,
                                     const Engine& repair, const GameToCompare& game) {
  const EngineTrace repaired = trace_game(sandbox, repair, game);
  const EngineTrace before = old ? trace_game(sandbox, *old, game) : EngineTrace();
  if (old && before.failure.empty()) {
    return {departure_from_old(game, before, repaired)};
  }
  const std::string departure = departure_from_record(game, repaired);
  if (departure.empty()) {
    return {.is_mended = old.has_value()};
  }
  // A repair need not mend everything, and a false claim stays false.
  if (old && !repaired.failure.empty() && game.verdict != "verified" && game.verdict != "struck") {
    return {.still_fails = true};
  }
  return {game.verdict == "rejected" ? "" : departure};
}

/// Returns nothing if the game's record is damaged, which no engine can mend.
std::optional<GameToCompare> load_game_to_compare(sql::Connection& database,
                                                  const sql::GameSummary& game) {
  try {
    if (!game.has_ended()) {
      return GameToCompare{game.id, sql::secret_setup(database, game),
                           protocol::without_voided_keys(protocol::decode_events(
                               sql::read_unfinished_log(database, game.id)))};
    }
    protocol::Replay replay = sql::secret_replay(database, game);
    return GameToCompare{
        game.id, replay.setup, protocol::without_voided_keys(std::move(replay.log)),
        protocol::Ending{replay.result, sql::stored_dump_of(database, game)}, game.verdict};
  } catch (const protocol::FormatError&) {
    return std::nullopt;
  }
}

std::vector<GameToCompare> load_games_to_compare(sql::Connection& database,
                                                 const std::vector<std::int64_t>& ids) {
  // A game may end while it is read.
  const sql::Transaction snapshot(database);
  sql::use_repeatable_read(database);
  std::vector<GameToCompare> games;
  for (const sql::GameSummary& summary : sql::find_games(database, ids)) {
    if (auto game = load_game_to_compare(database, summary)) {
      games.push_back(std::move(*game));
    }
  }
  return games;
}

}  // namespace

RepairReport check_repair(sql::Connection& database, const Sandbox& sandbox,
                          const std::optional<Engine>& old, const Engine& repair) {
  constexpr int page_length = 128;
  constexpr std::size_t most_differences = 10;
  RepairReport report;
  const auto page_after = [&](std::int64_t id) {
    return sql::game_ids_under(database, repair.ruleset(), id, page_length);
  };
  for (auto ids = page_after(0); !ids.empty() && report.differences.empty();
       ids = page_after(ids.back())) {
    const std::vector<GameToCompare> games = load_games_to_compare(database, ids);
    std::vector<ComparisonOutcome> outcomes(games.size());
    on_every_core(games.size(), [&](std::size_t index) {
      outcomes[index] = compare_engines_on(sandbox, old, repair, games[index]);
    });
    report.games += std::ssize(games);
    for (std::size_t index = 0; index < games.size(); ++index) {
      const GameToCompare& game = games[index];
      const ComparisonOutcome& outcome = outcomes[index];
      if (!outcome.difference.empty() && report.differences.size() < most_differences) {
        report.differences.push_back(fmt::format(
            "game {}{}: {}", game.id, game.claim ? "" : " (unfinished)", outcome.difference));
      }
      report.mended += outcome.is_mended ? 1 : 0;
      report.still_failing += outcome.still_fails ? 1 : 0;
      if (outcome.is_mended && game.verdict == "rejected") {
        report.wrongly_rejected.push_back(game.id);
      }
    }
  }
  return report;
}

}  // namespace gloam::daemon
