#include "daemon/play/node.hpp"

#include <utility>

#include "daemon/base/system/logging.hpp"
#include "sql/store/games/feeds.hpp"
#include "sql/store/news/news.hpp"

namespace gloam::daemon {

Node::Node(Loop& loop, const std::string& database_url,
           std::function<void(const sql::Notice&)> on_notice)
    : loop_(loop),
      on_notice_(std::move(on_notice)),
      database_(database_url),
      id_(sql::add_node(database_)),
      heard_(sql::recent_kept_notices(database_, id_)) {}

void Node::note_progress(sql::Progress progress) {
  const std::int64_t game_id = progress.lease.game_id;
  const std::lock_guard lock(mutex_);
  unsaved_.progress.insert_or_assign(game_id, std::move(progress));
}

void Node::note_milestone(sql::MilestoneClaim claim) {
  const std::pair key(claim.lease.game_id, claim.number);
  const std::lock_guard lock(mutex_);
  unsaved_.claims.insert_or_assign(key, std::move(claim));
}

void Node::run(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds patience{100};
  constexpr std::chrono::seconds report_period{1};
  Clock::time_point next_report;
  while (!stop.stop_requested()) {
    try {
      // A missed takeover costs nothing but time: the old holder's next write is fenced off.
      for (sql::Notice& notice : sql::await_notices(database_, patience)) {
        if (notice.is_kept()) {
          note_as_heard(notice);
        }
        pass_on(std::move(notice));
      }
      if (is_database_unreachable_) {
        catch_up_on_notices();
      }
      if (is_database_unreachable_ || Clock::now() >= next_report) {
        next_report = Clock::now() + report_period;
        report();
      }
      if (is_database_unreachable_.exchange(false)) {
        log_info("the database is back");
        // Either may have changed during the outage, whose notices are lost.
        pass_on({sql::Notice::Kind::bans_changed});
        pass_on({sql::Notice::Kind::audience_changed});
      }
    } catch (const sql::DatabaseError& error) {
      if (!is_database_unreachable_.exchange(true)) {
        log_warning(error.what());
      }
      std::this_thread::sleep_for(patience);
    }
  }
}

// A notice that was acted on twice would end a session that began after it.
void Node::note_as_heard(const sql::Notice& notice) {
  auto recent = sql::recent_kept_notices(database_, id_);
  std::erase_if(recent, [&](const auto& kept) {
    return !heard_.contains(kept.first) && kept.second != notice;
  });
  heard_ = std::move(recent);
}

void Node::catch_up_on_notices() {
  auto recent = sql::recent_kept_notices(database_, id_);
  for (const auto& [number, notice] : recent) {
    if (!heard_.contains(number)) {
      pass_on(notice);
    }
  }
  heard_ = std::move(recent);
}

void Node::pass_on(sql::Notice notice) {
  loop_.post([on_notice = on_notice_, notice = std::move(notice)] { on_notice(notice); });
}

// Progress costs as much to store as a key, so when there are many games they take turns.
Node::Unsaved Node::take_due() {
  constexpr std::size_t most_games_at_once = 400;
  Unsaved due;
  const std::lock_guard lock(mutex_);
  std::swap(due.claims, unsaved_.claims);
  auto& waiting = unsaved_.progress;
  while (!waiting.empty() && due.progress.size() < most_games_at_once) {
    const auto next = waiting.upper_bound(last_saved_game_);
    auto game = waiting.extract(next == waiting.end() ? waiting.begin() : next);
    last_saved_game_ = game.key();
    due.progress.insert(std::move(game));
  }
  for (const auto& [key, claim] : due.claims) {
    due.progress.insert(waiting.extract(claim.lease.game_id));
  }
  return due;
}

void Node::report() {
  sql::report_node_alive(database_, id_);
  answered_at_ = std::chrono::steady_clock::now();
  Unsaved taken = take_due();
  try {
    save(taken);
    answered_at_ = std::chrono::steady_clock::now();
  } catch (const sql::DatabaseError&) {
    const std::lock_guard lock(mutex_);  // What was noted meanwhile is newer, and is kept.
    unsaved_.progress.merge(taken.progress);
    unsaved_.claims.merge(taken.claims);
    throw;
  }
}

// Progress goes first, because a milestone's line names the character from it.
void Node::save(const Unsaved& unsaved) {
  std::vector<sql::Progress> games;
  games.reserve(unsaved.progress.size());
  for (const auto& [game_id, progress] : unsaved.progress) {
    games.push_back(progress);
  }
  if (!games.empty()) {
    sql::save_progress(database_, games);
  }
  std::vector<sql::MilestoneClaim> claims;
  std::vector<std::int64_t> game_ids;
  for (const auto& [key, claim] : unsaved.claims) {
    claims.push_back(claim);
    if (game_ids.empty() || game_ids.back() != claim.lease.game_id) {
      game_ids.push_back(claim.lease.game_id);
    }
  }
  if (!claims.empty()) {
    sql::save_claims(database_, claims);
    sql::publish_milestones(database_, game_ids);
    sql::announce_milestones(database_, game_ids);
  }
}

}  // namespace gloam::daemon
