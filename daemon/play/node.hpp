#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "daemon/base/loop/loop.hpp"
#include "sql/store/games/leases.hpp"
#include "sql/store/games/stories.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {

/// This daemon as one of the nodes that share a database. It reports that it is alive and how its
/// games stand, and receives notices.
class Node {
 public:
  /// `on_notice` is called on the loop, for this node's own notices too.
  Node(Loop& loop, const std::string& database_url,
       std::function<void(const sql::Notice&)> on_notice);

  /// Reports and listens until it is asked to stop. Give it a thread of its own.
  void run(const std::stop_token& stop);

  std::int64_t id() const { return id_; }
  /// A frozen database gives no error, so one that is silent for this long counts as unreachable.
  static constexpr std::chrono::milliseconds longest_silence{1750};
  bool is_database_unreachable() const {
    return is_database_unreachable_ ||
           std::chrono::steady_clock::now() - answered_at_.load() > longest_silence;
  }

  /// Progress is stored within about a second for every 400 games being played.
  void note_progress(sql::Progress progress);
  /// A milestone is stored and published within about a second. If it is lost, the next engine or
  /// the verifier reports it again.
  void note_milestone(sql::MilestoneClaim claim);

 private:
  struct Unsaved {
    std::map<std::int64_t, sql::Progress> progress;
    /// The key is the game and the milestone's number.
    std::map<std::pair<std::int64_t, std::uint32_t>, sql::MilestoneClaim> claims;
  };

  void note_as_heard(const sql::Notice& notice);
  void catch_up_on_notices();
  void pass_on(sql::Notice notice);
  Unsaved take_due();
  void report();
  void save(const Unsaved& unsaved);

  Loop& loop_;
  std::function<void(const sql::Notice&)> on_notice_;
  sql::Connection database_;
  std::int64_t id_;
  /// The recent kept notices that need not be passed on again.
  std::map<std::int64_t, sql::Notice> heard_;
  std::atomic<bool> is_database_unreachable_ = false;
  std::atomic<std::chrono::steady_clock::time_point> answered_at_ =
      std::chrono::steady_clock::now();
  std::mutex mutex_;
  Unsaved unsaved_;
  std::int64_t last_saved_game_ = 0;
};

}  // namespace gloam::daemon
