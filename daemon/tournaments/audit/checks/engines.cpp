#include "daemon/tournaments/audit/checks/engines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "game/protocol/replay/replay_file.hpp"

namespace gloam::daemon {
namespace {

/// The games that name one binary.
struct EngineUse {
  std::int64_t games = 0;
  const StartedGame* first = nullptr;
};

using EngineUses = std::map<std::string, EngineUse>;

EngineUses engine_uses_in(const std::vector<StartedGame>& started_games) {
  EngineUses engine_uses;
  for (const StartedGame& started : started_games) {
    if (started.file != nullptr) {
      ++engine_uses.try_emplace(started.engine_hash, EngineUse{.first = &started})
            .first->second.games;
    }
  }
  return engine_uses;
}

/// Returns the hashes of the engines that are intact, named by games and built for this machine.
/// The most named comes first.
std::vector<std::string> fit_engines(const Bundle& bundle, const EngineUses& engine_uses,
                                     AuditReport& report) {
  std::vector<std::string> fit;
  for (const auto& [hash, engine] : bundle.engines) {
    if (const std::string found = protocol::to_hex(protocol::digest(engine.program));
        found != hash) {
      report.add({.check = "engine",
                  .file = engine_member_name(hash),
                  .what = "it is another program than its name says: its hash is " + found});
    } else if (engine_uses.contains(hash) && engine.architecture == machine_architecture()) {
      fit.push_back(hash);
    }
  }
  for (const auto& [hash, engine_use] : engine_uses) {
    if (!bundle.engines.contains(hash)) {
      report.add(engine_use.first->fault(
          "engine",
          fmt::format("the bundle lacks the engine {}, which this game names, with {} more", hash,
                      engine_use.games - 1)));
    }
  }
  std::ranges::stable_sort(fit, std::greater(),
                           [&](const std::string& hash) { return engine_uses.at(hash).games; });
  return fit;
}

std::optional<Engine> load_bundled(const Sandbox& sandbox, const Bundle& bundle,
                                   const std::string& hash, const std::string& ruleset,
                                   AuditReport& report) {
  try {
    Engine engine = Engine::load(sandbox, bundle.engines.at(hash).program);
    if (engine.ruleset() == ruleset) {
      return engine;
    }
    report.add({.check = "engine",
                .file = engine_member_name(hash),
                .what = fmt::format("it has ruleset {}, but the tournament's is {}",
                                    engine.ruleset(), in_quotes(ruleset))});
  } catch (const EngineInterrupted&) {
    throw;
  } catch (const EngineError& error) {
    report.add({.check = "engine", .file = engine_member_name(hash), .what = error.what()});
  }
  return std::nullopt;
}

/// Returns the hashes of the repair engines that games name, or that a key of the ledger has
/// signed.
std::vector<std::string> vouched_repairs(const Bundle& bundle, const EngineUses& engine_uses,
                                         const std::string& ruleset, const AuditReport& report) {
  std::vector<std::string> hashes;
  for (const auto& [hash, engine] : bundle.engines) {
    try {
      const auto label = repair_label_of(engine.program);
      if (label && label->ruleset == ruleset && engine.architecture == machine_architecture() &&
          protocol::to_hex(protocol::digest(engine.program)) == hash &&
          (engine_uses.contains(hash) || std::ranges::count(report.keys, label->signer) > 0)) {
        hashes.push_back(hash);
      }
    } catch (const EngineError&) {
      continue;  // It is reported as a fault if a game needs it.
    }
  }
  return hashes;
}

std::optional<Engine> choose_for_ruleset(const Sandbox& sandbox, const Bundle& bundle,
                                         const EngineUses& engine_uses,
                                         const std::vector<std::string>& fit,
                                         const std::optional<ChosenEngine>& chosen,
                                         AuditReport& report) {
  const std::string& ruleset = engine_uses.begin()->second.first->ruleset;
  const auto note_use = [&](const Engine& engine, const std::string& origin) {
    const auto engine_use = engine_uses.find(engine.image->hash());
    const bool is_named = engine_use != engine_uses.end();
    const StartedGame& example = *(is_named ? engine_use : engine_uses.begin())->second.first;
    report.engines.push_back(
        {describe_origin(origin, engine), engine.image->hash(), is_named,
         is_repair(engine) ? engine.hello.text("commit") : example.source_commit, ruleset,
         engine.hello.text("packages")});
    return engine;
  };
  const std::string repair =
      protocol::decode_replay(*engine_uses.begin()->second.first->file).replay.repair;
  if (chosen && chosen->engine.ruleset() == repair) {
    return note_use(as_repair(chosen->engine, {ruleset}), chosen->origin);
  }
  if (chosen && chosen->engine.ruleset() == ruleset) {
    return note_use(chosen->engine, chosen->origin);
  }
  // Repairs are tried first, since even a game that began before a repair may need it.
  for (const std::string& hash : vouched_repairs(bundle, engine_uses, ruleset, report)) {
    if (const auto engine = load_bundled(sandbox, bundle, hash, ruleset, report);
        engine && built_as(*engine) == repair) {
      return note_use(*engine, "the bundle");
    }
  }
  for (const std::string& hash : fit) {
    if (const auto engine = engine_uses.contains(hash)
                                ? load_bundled(sandbox, bundle, hash, ruleset, report)
                                : std::nullopt) {
      return note_use(*engine, "the bundle");
    }
  }
  report.trouble = fmt::format(
      "no game was replayed, since the bundle has no fit engine for {}: build commit {}, and pass "
      "--engine FILE",
      machine_architecture(), engine_uses.begin()->second.first->source_commit);
  return std::nullopt;
}

}  // namespace

std::optional<AuditEngines> choose_audit_engines(const Sandbox& sandbox, const Bundle& bundle,
                                                 const std::vector<StartedGame>& started_games,
                                                 const AuditRequest& request, AuditReport& report) {
  const std::vector<std::string> fit = fit_engines(bundle, engine_uses_in(started_games), report);
  std::map<std::string, std::vector<StartedGame>> by_ruleset;
  for (const StartedGame& started : started_games) {
    if (started.file != nullptr) {
      by_ruleset[started.ruleset].push_back(started);
    }
  }
  AuditEngines engines;
  bool is_chosen_used = !request.engine;
  for (const auto& [ruleset, games] : by_ruleset) {
    if (auto engine = choose_for_ruleset(sandbox, bundle, engine_uses_in(games), fit,
                                         request.engine, report)) {
      is_chosen_used = is_chosen_used || engine->image == request.engine.value().engine.image;
      engines[ruleset] = std::move(*engine);
    }
  }
  if (request.engine && !is_chosen_used && !by_ruleset.empty()) {
    throw std::runtime_error(fmt::format("the tournament needs ruleset {}, but {} has ruleset {}",
                                         in_quotes(by_ruleset.begin()->first),
                                         request.engine->origin, request.engine->engine.ruleset()));
  }
  return !engines.empty() && engines.size() == by_ruleset.size() ? std::optional(engines)
                                                                 : std::nullopt;
}

}  // namespace gloam::daemon
