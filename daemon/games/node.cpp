#include "daemon/games/node.hpp"

#include <utility>

#include "daemon/system/logging.hpp"

namespace gloam::daemon {

Node::Node(Loop& loop, const std::string& database_url,
           std::function<void(const sql::Notice&)> on_notice)
    : loop_(loop),
      on_notice_(std::move(on_notice)),
      database_(database_url),
      id_(sql::add_node(database_)),
      thread_([this](const std::stop_token& stop) { keep_in_touch(stop); }) {}

void Node::note_progress(sql::Progress progress) {
  const std::int64_t game_id = progress.lease.game_id;
  const std::lock_guard lock(mutex_);
  unsaved_.insert_or_assign(game_id, std::move(progress));
}

void Node::keep_in_touch(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds patience{100};
  constexpr std::chrono::seconds report_period{1};
  Clock::time_point next_report;
  bool is_away = false;
  while (!stop.stop_requested()) {
    try {
      // A missed takeover costs nothing but time: the old holder's next write is fenced off.
      for (sql::Notice& notice : sql::await_notices(database_, patience)) {
        pass_on(std::move(notice));
      }
      if (is_away || Clock::now() >= next_report) {
        next_report = Clock::now() + report_period;
        report();
      }
      if (std::exchange(is_away, false)) {
        log_info("the database is back");
        pass_on({sql::Notice::Kind::bans_changed});  // as they may have
      }
    } catch (const sql::DatabaseError& error) {
      if (!std::exchange(is_away, true)) {
        log_warning(error.what());
      }
      std::this_thread::sleep_for(patience);
    }
  }
}

void Node::pass_on(sql::Notice notice) {
  loop_.post([on_notice = on_notice_, notice = std::move(notice)] { on_notice(notice); });
}

void Node::report() {
  sql::report_node_alive(database_, id_);
  std::vector<sql::Progress> games;
  {
    const std::lock_guard lock(mutex_);
    for (auto& [game_id, progress] : std::exchange(unsaved_, {})) {
      games.push_back(std::move(progress));
    }
  }
  if (!games.empty()) {
    sql::save_progress(database_, games);
  }
}

}  // namespace gloam::daemon
