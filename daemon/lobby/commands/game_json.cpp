#include "daemon/lobby/commands/game_json.hpp"

#include <nlohmann/json.hpp>

namespace gloam::daemon {

nlohmann::ordered_json game_as_json(const sql::GameSummary& game) {
  using Json = nlohmann::ordered_json;
  const auto text_or_null = [](const std::string& text) {
    return text.empty() ? Json() : Json(text);
  };
  Json entry{{"id", game.id},
             {"player", game.player},
             {"bot", game.by_bot},
             {"mode", game.mode},
             {"ranked", game.ranked},
             {"ruleset", game.ruleset},
             {"version", game.version},
             {"engine_hash", game.engine_hash},
             {"source_commit", game.source_commit},
             {"state", game.state},
             {"revealed", game.revealed},
             {"tournament", text_or_null(game.tournament())},
             {"withheld", game.is_withheld},
             {"restored", game.was_restored},
             {"commitment", game.commitments.action},
             {"world_commitment", game.commitments.world},
             {"verdict", game.verdict},
             {"started_at", game.started_at},
             {"ended_at", game.has_ended() ? Json(game.ended_at) : Json()},
             {"play_seconds", game.has_ended() ? Json(game.play_seconds) : Json()}};
  for (const char* const name : {"turns", "keys", "depth", "score"}) {
    entry[name] = game.facts.number(name);
  }
  for (const char* const name : {"background", "people", "place", "outcome", "cause", "killer"}) {
    entry[name] = text_or_null(game.facts.text(name));
  }
  entry["members"] = game.members.empty() ? Json() : Json(game.members);
  entry["objection"] = text_or_null(game.verdict_reason);
  return entry;
}

std::string games_as_json(const sql::GameList& games) {
  auto list = nlohmann::ordered_json::array();
  for (const sql::GameSummary& game : games) {
    list.push_back(game_as_json(game));
  }
  return list.dump(2) + '\n';
}

}  // namespace gloam::daemon
