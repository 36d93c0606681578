#include "ops/cli/commands/engine_list.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"

namespace gloam::ops {
namespace {

std::string state_of_engine(const sql::ListedEngine& engine) {
  std::vector<std::string> words;
  if (engine.is_current) {
    words.push_back(engine.game.empty() ? "current" : "current for " + engine.game);
  }
  if (engine.is_replaced) {
    words.emplace_back("replaced");
  }
  if (!engine.built_as.empty() && engine.built_as != engine.entry.ruleset) {
    words.push_back("repair built as " + engine.built_as);
  }
  if (engine.is_retired) {
    words.push_back(engine.retirement_reason.empty() ? "retired"
                                                     : "retired: " + engine.retirement_reason);
  }
  return words.empty() ? "kept" : daemon::joined(words, ", ");
}

}  // namespace

std::string engines_as_table(const std::vector<sql::ListedEngine>& engines) {
  constexpr std::string_view row = "{:<16}  {:<7}  {:<7}  {:<12}  {:<10}  {:>10}  {:>7}  {}";
  std::string table = fmt::format(row, "Ruleset", "Version", "Machine", "Hash", "Added",
                                  "Unfinished", "Ended", "State\n");
  for (const sql::ListedEngine& engine : engines) {
    const sql::EngineEntry& entry = engine.entry;
    table += daemon::printable(fmt::format(
        row, entry.ruleset, entry.version, entry.architecture, entry.binary_hash.substr(0, 12),
        daemon::toml_moment(engine.added_at).substr(0, 10), engine.unfinished_games,
        engine.ended_games, state_of_engine(engine)));
    table += '\n';
  }
  return table;
}

std::string engines_as_json(const std::vector<sql::ListedEngine>& engines) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json list = Json::array();
  for (const sql::ListedEngine& engine : engines) {
    const sql::EngineEntry& entry = engine.entry;
    list.push_back({{"ruleset", entry.ruleset},
                    {"version", entry.version},
                    {"architecture", entry.architecture},
                    {"hash", entry.binary_hash},
                    {"source_commit", entry.source_commit},
                    {"added_at", engine.added_at},
                    {"current", engine.is_current},
                    {"game", or_null(engine.game)},
                    {"replaced", engine.is_replaced},
                    {"built_as", or_null(engine.built_as)},
                    {"retired", engine.is_retired},
                    {"reason", or_null(engine.retirement_reason)},
                    {"unfinished_games", engine.unfinished_games},
                    {"ended_games", engine.ended_games}});
  }
  return list.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace gloam::ops
