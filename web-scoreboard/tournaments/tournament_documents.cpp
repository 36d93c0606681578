#include "web-scoreboard/tournaments/tournament_documents.hpp"

#include <nlohmann/json.hpp>

#include "daemon/tournaments/outlook.hpp"
#include "web-scoreboard/tournaments/listing.hpp"

namespace gloam::web {
namespace {

nlohmann::ordered_json null_if_empty(const std::string& text) {
  return text.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(text);
}

nlohmann::ordered_json null_if_unranked(std::int64_t rank, std::int64_t number) {
  return rank == 0 ? nlohmann::ordered_json() : nlohmann::ordered_json(number);
}

nlohmann::ordered_json trophies_document(const daemon::Rules& rules,
                                         const daemon::Standings& standings) {
  auto trophies = nlohmann::ordered_json::array();
  for (const daemon::Trophy& trophy : rules.trophies) {
    auto holders = nlohmann::ordered_json::array();
    for (const daemon::TrophyHolder& holder : standings.trophies) {
      if (holder.trophy == trophy.name) {
        holders.push_back({{"player", holder.player}, {"game", holder.game_id}});
      }
    }
    trophies.push_back(
        {{"name", trophy.name}, {"deed", daemon::describe_trophy(trophy)}, {"holders", holders}});
  }
  return trophies;
}

nlohmann::ordered_json standings_document(const daemon::Rules& rules,
                                          const daemon::Standings& standings) {
  auto players = nlohmann::ordered_json::array();
  for (const daemon::Placing& placing : standings.players) {
    players.push_back({{"rank", null_if_unranked(placing.rank, placing.rank)},
                       {"player", placing.player},
                       {"clan", null_if_empty(placing.clan)},
                       {"value", null_if_unranked(placing.rank, placing.value)},
                       {"games", placing.games},
                       {"wins", placing.wins},
                       {"counted_games", placing.counted_games},
                       {"disqualification", null_if_empty(placing.disqualification)}});
  }
  auto clans = nlohmann::ordered_json::array();
  for (const daemon::ClanPlacing& clan : standings.clans) {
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

nlohmann::ordered_json tournament_summary_document(const daemon::Tournament& tournament,
                                                   const std::string& origin) {
  const auto& [row, rules] = tournament;
  const std::string address = origin + "/tournaments/" + row.name;
  return {{"name", row.name},
          {"title", daemon::title_of(tournament)},
          {"phase", row.phase},
          {"starts_at", rules.start},
          {"ends_at", rules.end},
          {"mode", rules.mode},
          {"ruleset", rules.ruleset},
          {"shared_seed", rules.shares_seed},
          {"blitz", rules.blitz.has_value()},
          {"organiser", row.organiser},
          {"entrants", row.entrants},
          {"links",
           {{"page", address},
            {"rules", address + "/rules.toml"},
            {"ledger", origin + "/api/v1/ledger?tournament=" + row.name},
            {"bundle", null_if_empty(row.phase == "closed" ? address + "/bundle.tar" : "")}}}};
}

nlohmann::ordered_json tournament_document(sql::Connection& database,
                                           const daemon::Tournament& tournament,
                                           const std::string& origin) {
  auto document = tournament_summary_document(tournament, origin);
  document["description"] = tournament.rules.description;
  document["rules"] = daemon::describe_rules(tournament.rules);
  document["rules_toml"] = tournament.row.rules_text;
  document["secret_commitment"] = null_if_empty(tournament.row.secret_commitment);
  document["secret"] = null_if_empty(revealed_secret(database, tournament));
  document["standings"] =
      standings_document(tournament.rules, daemon::standings_of(database, tournament));
  return document;
}

}  // namespace gloam::web
