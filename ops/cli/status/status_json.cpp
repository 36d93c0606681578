#include <nlohmann/json.hpp>

#include "ops/cli/status/server_status.hpp"

namespace gloam::ops {
namespace {

using StatusJson = nlohmann::ordered_json;

StatusJson text_or_null(const std::string& text) {
  return text.empty() ? StatusJson() : StatusJson(text);
}

StatusJson database_document(const sql::DatabaseFacts& database) {
  auto standbys = StatusJson::array();
  for (const sql::Standby& standby : database.standbys) {
    standbys.push_back({{"name", standby.name},
                        {"state", text_or_null(standby.state)},
                        {"sync_state", text_or_null(standby.sync_state)},
                        {"bytes_behind", standby.bytes_behind}});
  }
  return {{"version", database.version},
          {"bytes", database.bytes},
          {"role", database.is_standby ? "standby" : "primary"},
          {"standbys", standbys}};
}

StatusJson node_document(const sql::NodeReport& node) {
  auto saturated = StatusJson::array();
  for (const auto& [name, address, player] : node.saturated) {
    saturated.push_back(
        {{"resource", name}, {"address", text_or_null(address)}, {"player", text_or_null(player)}});
  }
  return {{"name", node.name},
          {"state", node.state},
          {"version", node.version},
          {"ruleset", node.ruleset},
          {"ssh", text_or_null(node.ssh)},
          {"telnet", text_or_null(node.telnet)},
          {"web", text_or_null(node.web)},
          {"started_at", node.started_at},
          {"reported_at", node.reported_at},
          {"players", node.players},
          {"watchers", node.watchers},
          {"connections", node.connections},
          {"saturated", saturated}};
}

}  // namespace

std::string status_json(const ServerStatus& status) {
  StatusJson document{
      {"ok", status.problems.empty()},
      {"problems", status.problems},
      {"database",
       status.database.version.empty() ? StatusJson() : database_document(status.database)},
      {"free_bytes", status.free_bytes ? StatusJson(*status.free_bytes) : StatusJson()},
      {"nodes", StatusJson::array()},
      {"ruleset", text_or_null(status.ruleset)},
      {"games", nullptr},
      {"backup", nullptr}};
  for (const sql::NodeReport& node : status.nodes) {
    document["nodes"].push_back(node_document(node));
  }
  if (status.database_failure.empty()) {
    const sql::BackgroundWork& background_work = status.background_work;
    document["games"] = {{"live", status.games.live},
                         {"saved", status.games.saved},
                         {"to_verify", background_work.games_to_verify},
                         {"rejected", status.games.rejected}};
    document["backup"] = {{"made_at", background_work.backup_made_at == 0
                                          ? StatusJson()
                                          : StatusJson(background_work.backup_made_at)},
                          {"bytes", background_work.backup_bytes},
                          {"failure", text_or_null(background_work.backup_failure)}};
  }
  return document.dump(-1, ' ', false, StatusJson::error_handler_t::replace) + '\n';
}

}  // namespace gloam::ops
