#include "ops/cli/commands/engine.hpp"

#include <fmt/core.h>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "daemon/rulesets/conformance.hpp"
#include "daemon/rulesets/publishing.hpp"
#include "daemon/rulesets/retiring.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/commands/engine_list.hpp"
#include "ops/cli/storage/storage.hpp"

namespace gloam::ops {
namespace {

daemon::Engine offered_engine(const daemon::Sandbox& sandbox, const std::string& file) {
  try {
    return daemon::Engine::load(sandbox, daemon::read_file(file, daemon::most_engine_bytes));
  } catch (const daemon::EngineError& error) {
    throw std::runtime_error(file + " is no engine that can run here: " + error.what());
  }
}

int print_conformance(const daemon::Sandbox& sandbox, const std::string& file) {
  const daemon::Engine engine = offered_engine(sandbox, file);
  if (engine.is_guest()) {
    throw std::runtime_error("that is the engine of a guest game; see gloam guest check");
  }
  bool has_passed = true;
  for (const auto& [check, fault] : daemon::check_conformance(sandbox, engine)) {
    fmt::print("{:<6}{}{}\n", fault.empty() ? "ok" : "FAIL", daemon::printable(check),
               fault.empty() ? "" : ": " + fault);
    has_passed = has_passed && fault.empty();
  }
  return has_passed ? exit_yes : exit_no;
}

int print_repair(const daemon::RepairReport& report, const EngineOptions& options) {
  const auto games = [](std::int64_t count) { return daemon::number_of(count, "game"); };
  if (!report.differences.empty()) {
    fmt::print(stderr, "gloam: {} is no repair of ruleset {}, since it changes games:\n",
               daemon::one_line(options.file), *options.ruleset);
    for (const std::string& difference : report.differences) {
      fmt::print(stderr, "  {}\n", daemon::printable(difference));
    }
    return exit_no;
  }
  fmt::print("Ruleset {} now runs on this engine: {} replayed, and none differs.\n",
             *options.ruleset, games(report.games));
  if (report.mended > 0) {
    fmt::print("It mends {} that brought the old engine down.\n", games(report.mended));
  }
  if (!report.wrongly_rejected.empty()) {
    fmt::print("A server will give a new verdict on {} rejected for that.\n",
               games(std::ssize(report.wrongly_rejected)));
  }
  if (report.still_failing > 0) {
    fmt::print("It fails on {}, as the old engine did.\n", games(report.still_failing));
  }
  return exit_yes;
}

}  // namespace

int engine_command(const Settings& settings, const EngineOptions& options) {
  using Asked = EngineOptions::Verb;
  const daemon::Sandbox sandbox(settings.engine_limits());
  if (options.verb == Asked::check) {
    return print_conformance(sandbox, options.file);
  }
  // The file is read before root is given up.
  const daemon::Engine engine =
      options.verb == Asked::add ? offered_engine(sandbox, options.file) : daemon::Engine();
  require_existing_storage(settings);
  const Storage storage(settings, StorageUse::brief);
  sql::Connection database(storage.url());
  daemon::EngineArchive archive(sandbox);
  const std::string ruleset = options.ruleset.value_or("");
  try {
    switch (options.verb) {
      case Asked::add:
        if (options.ruleset) {
          return print_repair(daemon::repair_ruleset(database, archive, engine, ruleset), options);
        }
        fmt::print("{}\n", daemon::add_engine(database, archive, engine));
        break;
      case Asked::list:
        fmt::print("{}", (options.wants_json ? engines_as_json
                                             : engines_as_table)(sql::list_engines(database)));
        break;
      case Asked::use:
        fmt::print("{}\n", daemon::use_ruleset(database, archive, ruleset));
        break;
      case Asked::retire:
        fmt::print("{}\n", daemon::retire_ruleset(database, ruleset, options.reason));
        break;
      case Asked::remove:
        fmt::print("{}\n", daemon::remove_game(database, options.game));
        break;
      case Asked::check:
        break;
      case Asked::reinstate:
        fmt::print("{}\n", daemon::reinstate_ruleset(database, ruleset));
        break;
    }
    return exit_yes;
  } catch (const daemon::Refusal& refusal) {
    fmt::print(stderr, "gloam: {}\n", refusal.what());
    return exit_no;
  }
}

}  // namespace gloam::ops
