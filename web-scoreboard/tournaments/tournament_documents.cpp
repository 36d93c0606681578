#include "web-scoreboard/tournaments/tournament_documents.hpp"

#include <nlohmann/json.hpp>

#include "daemon/lobby/commands/tournament_json.hpp"

namespace gloam::web {
namespace {

nlohmann::ordered_json with_tournament_links(nlohmann::ordered_json document,
                                             const sql::TournamentRow& row,
                                             const std::string& origin) {
  const std::string address = origin + "/tournaments/" + row.name;
  document["links"] = {
      {"page", address},
      {"rules", address + "/rules.toml"},
      {"ledger", origin + "/api/v1/ledger?tournament=" + row.name},
      {"bundle",
       row.phase == "closed" ? nlohmann::ordered_json(address + "/bundle.tar") : nullptr}};
  return document;
}

}  // namespace

nlohmann::ordered_json tournament_summary_document(const daemon::Tournament& tournament,
                                                   const std::string& origin) {
  return with_tournament_links(daemon::tournament_json(tournament), tournament.row, origin);
}

nlohmann::ordered_json tournament_document(sql::Connection& database,
                                           const daemon::Tournament& tournament,
                                           const std::string& origin) {
  return with_tournament_links(
      daemon::tournament_json(tournament, daemon::standings_of(database, tournament)),
      tournament.row, origin);
}

}  // namespace gloam::web
