#include "daemon/commands/game_json.hpp"

#include <nlohmann/json.hpp>

namespace gloam::daemon {

std::string games_as_json(const sql::GameList& games) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const sql::GameSummary& game : games) {
    Json entry{{"id", game.id},
               {"player", game.player},
               {"bot", game.by_bot},
               {"mode", game.mode},
               {"ranked", game.ranked},
               {"ruleset", game.ruleset},
               {"version", game.version},
               {"state", game.state},
               {"commitment", game.commitments.action},
               {"world_commitment", game.commitments.world},
               {"verdict", game.verdict},
               {"started_at", game.started_at},
               {"ended_at", game.has_ended() ? Json(game.ended_at) : Json()}};
    for (const char* const name : {"turns", "keys", "depth", "score"}) {
      entry[name] = game.facts.number(name);
    }
    for (const char* const name : {"background", "place", "outcome", "cause"}) {
      entry[name] = game.facts.has(name) ? Json(game.facts.text(name)) : Json();
    }
    entry["objection"] = game.verdict_reason.empty() ? Json() : Json(game.verdict_reason);
    list.push_back(std::move(entry));
  }
  return list.dump(2) + '\n';
}

}  // namespace gloam::daemon
