#include "daemon/lobby/commands/tournament_json.hpp"

#include <nlohmann/json.hpp>

#include "daemon/tournaments/running/wording.hpp"

namespace gloam::daemon {
namespace {

nlohmann::ordered_json text_or_nothing(const std::string& text) {
  return text.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(text);
}

nlohmann::ordered_json null_if_unranked(std::int64_t rank, std::int64_t number) {
  return rank == 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(number);
}

nlohmann::ordered_json trophies_document(const Rules& rules, const Standings& standings) {
  auto trophies = nlohmann::ordered_json::array();
  for (const Trophy& trophy : rules.trophies) {
    auto holders = nlohmann::ordered_json::array();
    for (const TrophyHolder& holder : standings.trophies) {
      if (holder.trophy == trophy.name) {
        holders.push_back({{"player", holder.player}, {"game", holder.game_id}});
      }
    }
    trophies.push_back({{"name", trophy.name},
                        {"deed", describe_trophy(trophy)},
                        {"points", trophy.points},
                        {"holders", holders}});
  }
  return trophies;
}

nlohmann::ordered_json standings_document(const Rules& rules, const Standings& standings) {
  auto players = nlohmann::ordered_json::array();
  for (const Placing& placing : standings.players) {
    players.push_back({{"rank", null_if_unranked(placing.rank, placing.rank)},
                       {"player", placing.player},
                       {"clan", text_or_nothing(placing.clan)},
                       {"value", null_if_unranked(placing.rank, placing.value)},
                       {"games", placing.games},
                       {"wins", placing.wins},
                       {"counted_games", placing.counted_games},
                       {"disqualification", text_or_nothing(placing.disqualification)}});
  }
  auto clans = nlohmann::ordered_json::array();
  for (const ClanPlacing& clan : standings.clans) {
    clans.push_back({{"rank", null_if_unranked(clan.rank, clan.rank)},
                     {"clan", clan.clan},
                     {"value", null_if_unranked(clan.rank, clan.value)},
                     {"members", clan.members}});
  }
  return {{"unit", standings.unit},
          {"clan_unit", standings.clan_unit},
          {"players", players},
          {"clans", clans},
          {"trophies", trophies_document(rules, standings)}};
}

}  // namespace

nlohmann::ordered_json tournament_json(const Tournament& tournament) {
  const auto& [row, rules] = tournament;
  return {
      {"name", row.name},
      {"title", title_of(tournament)},
      {"phase", row.phase},
      {"starts_at", rules.start},
      {"ends_at", rules.end},
      {"stopped_at", tournament.was_cut_short() ? nlohmann::ordered_json(row.stopped_at) : nullptr},
      {"mode", rules.modes.front()},
      {"ruleset", rules.rulesets.front()},
      {"modes", rules.modes},
      {"rulesets", rules.rulesets},
      {"shared_seed", rules.shares_seed},
      {"blitz", rules.blitz.has_value()},
      {"organiser", row.organiser},
      {"entrants", row.entrants}};
}

nlohmann::ordered_json tournament_json(const Tournament& tournament, const Standings& standings) {
  auto document = tournament_json(tournament);
  document["description"] = tournament.rules.description;
  document["rules"] = describe_rules(tournament.rules);
  document["rules_toml"] = tournament.row.rules_text;
  document["secret_commitment"] = text_or_nothing(tournament.row.secret_commitment);
  document["secret"] = text_or_nothing(tournament.row.revealed_secret);
  document["standings"] = standings_document(tournament.rules, standings);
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
