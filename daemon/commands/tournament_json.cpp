#include "daemon/commands/tournament_json.hpp"

#include <nlohmann/json.hpp>

namespace gloam::daemon {

nlohmann::ordered_json tournament_json(const Tournament& tournament) {
  const auto& [row, rules] = tournament;
  return {{"name", row.name},
          {"title", rules.title},
          {"description", rules.description},
          {"phase", row.phase},
          {"organiser", row.organiser},
          {"start", rules.start},
          {"end", rules.end},
          {"mode", rules.mode},
          {"ruleset", rules.ruleset},
          {"entrants", row.entrants},
          {"shared_seed", rules.shares_seed},
          {"secret_commitment",
           rules.shares_seed ? nlohmann::ordered_json(row.secret_commitment) : nullptr}};
}

nlohmann::ordered_json tournament_json(const Tournament& tournament, const Standings& standings) {
  nlohmann::ordered_json document = tournament_json(tournament);
  document["rules"] = describe_rules(tournament.rules);
  document["rules_file"] = tournament.row.rules_text;
  document["standings"] = nlohmann::ordered_json::parse(standings_json(standings));
  return document;
}

std::string tournaments_as_json(const std::vector<Tournament>& tournaments) {
  auto list = nlohmann::ordered_json::array();
  for (const Tournament& tournament : tournaments) {
    list.push_back(tournament_json(tournament));
  }
  return list.dump(2) + '\n';
}

std::string tournament_as_json(const Tournament& tournament, const Standings& standings) {
  return tournament_json(tournament, standings).dump(2) + '\n';
}

}  // namespace gloam::daemon
