#include "daemon/server/status_reporter.hpp"

#include "daemon/base/system/rest.hpp"
#include "sql/store/checks/status.hpp"

namespace gloam::daemon {

StatusReporter::StatusReporter(Metrics& metrics, const std::string& database_url,
                               sql::NodeReport node)
    : metrics_(metrics),
      database_(database_url),
      node_(std::move(node)),
      last_measure_(sql::last_audit_record_id(database_)) {
  node_.started_at = metrics_.started_at.time_since_epoch() / std::chrono::seconds(1);
  metrics_.loop_sign.give();
  report();
}

void StatusReporter::run(const std::stop_token& stop) {
  for (bool is_last = false; !is_last;) {
    is_last = stop.stop_requested();
    try {
      if (!is_last) {
        report();
        read_database_status();
      } else if (!metrics_.has_database_failed) {
        sql::withdraw_node_report(database_, node_.id);
      }
    } catch (const sql::DatabaseError& error) {
      if (!metrics_.has_database_failed.exchange(true)) {
        log_event(LogLevel::error, "unhealthy", {{"cause", error.what()}});
      }
    }
    const std::chrono::milliseconds period(metrics_.has_database_failed ? 250 : 1000);
    rest(stop, period);
  }
}

void StatusReporter::report() {
  const Health health = metrics_.health();
  node_.state = health == Health::draining ? "draining"
                : health == Health::stuck  ? "stuck"
                                           : "serving";
  node_.players = metrics_.players.value();
  node_.watchers = metrics_.terminal_watchers.value() + metrics_.browser_watchers.value();
  node_.connections = metrics_.ssh_connections.value() + metrics_.telnet_connections.value() +
                      metrics_.browser_terminals.value();
  node_.saturated.clear();
  for (const Load& load : metrics_.saturation.saturated()) {
    node_.saturated.push_back({load.name, load.address, load.player});
  }
  sql::save_node_report(database_, node_);
  metrics_.database_sign.give();
}

void StatusReporter::read_database_status() {
  const sql::BackgroundWork background_work = sql::background_work(database_);
  metrics_.verification_queue.set(background_work.games_to_verify);
  metrics_.last_backup_at.set(background_work.backup_made_at);
  metrics_.has_backup_failed.set(background_work.backup_failure.empty() ? 0 : 1);
  // Moderation is read from the database, because a command or another node may have done it.
  for (const auto& [id, record] : sql::audit_records_after(database_, last_measure_)) {
    last_measure_ = id;
    log_event(LogLevel::info, "moderation",
              {{"actor", record.actor},
               {"action", record.action},
               {"target", record.target},
               {"remark", record.remark}});
  }
  if (metrics_.has_database_failed.exchange(false)) {
    log_event(LogLevel::info, "healthy");
  }
}

}  // namespace gloam::daemon
