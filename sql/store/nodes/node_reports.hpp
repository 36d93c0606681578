#pragma once

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A queue or a kind of place that clients wait long for, or are refused.
struct SaturatedResource {
  std::string name;
  /// Who has the most of it. Either may be empty.
  std::string address;
  std::string player;
};

/// Times are Unix seconds.
struct NodeReport {
  std::int64_t id = 0;
  std::string name;
  std::string version;
  std::string ruleset;
  /// Empty where it does not listen.
  std::string ssh;
  std::string telnet;
  std::string web;
  std::int64_t started_at = 0;
  /// `serving`, `draining` or `stuck`, or `silent` if it has stopped saying.
  std::string state;
  std::int64_t players = 0;
  std::int64_t watchers = 0;
  std::int64_t connections = 0;
  std::vector<SaturatedResource> saturated;
  /// Set by the database.
  std::int64_t reported_at = 0;
};

/// Also clears the reports of dead nodes: after a day, or once another has taken their name.
void save_node_report(Connection& database, const NodeReport& node);
void withdraw_node_report(Connection& database, std::int64_t node_id);

/// By name.
std::vector<NodeReport> node_reports(Connection& database);

}  // namespace gloam::sql
