#pragma once

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A queue or a limited resource that clients wait long for, or are refused.
struct SaturatedResource {
  std::string name;
  /// The address and the player that use the most of the resource. Either may be empty.
  std::string address;
  std::string player;
};

/// Times are Unix seconds.
struct NodeReport {
  std::int64_t id = 0;
  std::string name;
  std::string version;
  std::string ruleset;
  /// These are listening addresses. Each is empty if the node does not offer that service.
  std::string ssh;
  std::string telnet;
  std::string web;
  std::int64_t started_at = 0;
  /// The state is `serving`, `draining` or `stuck`, or `silent` if the node has stopped reporting.
  std::string state;
  std::int64_t players = 0;
  std::int64_t watchers = 0;
  std::int64_t connections = 0;
  std::vector<SaturatedResource> saturated;
  /// The database sets this.
  std::int64_t reported_at = 0;
};

/// Also clears the reports of dead nodes: after a day, or once another has taken their name.
void save_node_report(Connection& database, const NodeReport& node);
void withdraw_node_report(Connection& database, std::int64_t node_id);

/// Returns the reports sorted by the nodes' names.
std::vector<NodeReport> node_reports(Connection& database);

}  // namespace gloam::sql
