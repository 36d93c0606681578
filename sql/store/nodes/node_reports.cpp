#include "sql/store/nodes/node_reports.hpp"

#include <nlohmann/json.hpp>

namespace gloam::sql {

void save_node_report(Connection& database, const NodeReport& node) {
  auto saturated = nlohmann::json::array();
  for (const auto& [name, address, player] : node.saturated) {
    saturated.push_back({{"name", name}, {"address", address}, {"player", player}});
  }
  database.run(R"(
    with cleared as (
      delete from node_reports
      where node_id <> $1
        and (reported_at < now() - interval '1 day'
             or name = $2 and reported_at < to_timestamp($8::bigint + 1)
                and node_id not in (select id from live_nodes))
    )
    insert into node_reports (node_id, name, version, ruleset, ssh, telnet, web, started_at, state,
                              players, watchers, connections, saturated)
    values ($1, $2, $3, $4, $5, $6, $7, to_timestamp($8::bigint), $9, $10, $11, $12, $13)
    on conflict (node_id) do update
    set (name, version, ruleset, ssh, telnet, web, started_at, reported_at, state, players,
         watchers, connections, saturated) =
        ($2, $3, $4, $5, $6, $7, excluded.started_at, now(), $9, $10, $11, $12, $13))",
               {node.id, node.name, node.version, node.ruleset, node.ssh, node.telnet, node.web,
                node.started_at, node.state, node.players, node.watchers, node.connections,
                saturated.dump()});
}

void withdraw_node_report(Connection& database, std::int64_t node_id) {
  database.run("delete from node_reports where node_id = $1", {node_id});
}

std::vector<NodeReport> node_reports(Connection& database) {
  const Rows rows = database.run(R"(
    select node_id, name, version, ruleset, ssh, telnet, web, players, watchers, connections,
           saturated, floor(extract(epoch from started_at))::bigint as started_at,
           floor(extract(epoch from reported_at))::bigint as reported_at,
           case when node_id in (select id from live_nodes)
                 and reported_at > now() - interval '10 seconds' then state
                else 'silent' end as state
    from node_reports order by name, node_id)");
  std::vector<NodeReport> nodes;
  nodes.reserve(rows.size());
  for (const Row& row : rows) {
    nodes.push_back({.id = row.number("node_id"),
                     .name = row.text("name"),
                     .version = row.text("version"),
                     .ruleset = row.text("ruleset"),
                     .ssh = row.text("ssh"),
                     .telnet = row.text("telnet"),
                     .web = row.text("web"),
                     .started_at = row.number("started_at"),
                     .state = row.text("state"),
                     .players = row.number("players"),
                     .watchers = row.number("watchers"),
                     .connections = row.number("connections"),
                     .reported_at = row.number("reported_at")});
    for (const auto& resource : nlohmann::json::parse(row.text("saturated"))) {
      nodes.back().saturated.push_back(
          {resource.at("name"), resource.at("address"), resource.at("player")});
    }
  }
  return nodes;
}

}  // namespace gloam::sql
