#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <vector>

#include "daemon/base/metrics/metrics.hpp"
#include "daemon/play/game_store.hpp"
#include "sql/store/games/key_log.hpp"

namespace gloam::daemon {

/// The group commit: while one commit is under way, the keys of all games gather for the next.
/// It has a thread and a connection to itself, so no query can delay a key.
class Journal {
 public:
  struct Entry {
    sql::Append append;
    bool unranks_game = false;
    /// Called on the loop, once the entry is committed or fenced off.
    GameStore::Appended done;
  };

  Journal(Loop& loop, Metrics& metrics) : loop_(loop), metrics_(metrics) {}

  /// Commits added entries until it is asked to stop. Give it a thread of its own.
  void run(const std::stop_token& stop, const std::string& database_url);

  void add(Entry entry);

 private:
  Loop& loop_;
  Metrics& metrics_;
  std::mutex mutex_;
  /// `condition_variable_any` is avoided, since its inner lock makes every woken writer sleep
  /// again.
  std::condition_variable changed_;
  std::vector<Entry> waiting_;
};

}  // namespace gloam::daemon
