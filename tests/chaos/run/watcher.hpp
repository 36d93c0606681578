#pragma once

#include "tests/chaos/run/checker.hpp"
#include "tests/chaos/run/user_thread.hpp"

namespace gloam::chaos {

/// A turn that a watcher saw, with what the database held just after.
struct SeenTurn {
  struct Game {
    std::int64_t id = 0;
    std::size_t committed_keys = 0;
    bool is_withheld = false;
  };

  int turn = 0;
  /// The games that the screen may have shown.
  std::vector<Game> games;
};

/// A visitor who watches one player, at either node, for as long as the connection lasts.
class Watcher {
 public:
  enum class Way { terminal, web };

  Watcher(const Deployment& deployment, std::string player, Way way, std::uint32_t seed);

  /// Returns a name such as `the web watcher of bot0`.
  std::string name() const;
  /// Counts how often the watcher has seen a new turn.
  int seen_turn_count() const { return seen_turn_count_; }
  /// Counts how often the watcher has been told that a game is withheld.
  int refusal_count() const { return refusal_count_; }

  /// Returns what went wrong, or nothing.
  std::string stop() { return thread_.stop(); }
  /// Call this only after the watcher has stopped.
  const std::vector<SeenTurn>& seen_turns() const { return seen_turns_; }

 private:
  void watch_in_terminal(const std::stop_token& stop, int port);
  void watch_on_web(const std::stop_token& stop, int port);
  /// Records a turn that was seen in one of the player's games with an id in this range.
  void note(const std::stop_token& stop, int turn, std::int64_t first_id, std::int64_t last_id);

  const Deployment& deployment_;
  std::string player_;
  Way way_;
  sql::Connection database_;
  std::vector<SeenTurn> seen_turns_;
  std::atomic<int> seen_turn_count_ = 0;
  std::atomic<int> refusal_count_ = 0;
  UserThread thread_;
};

/// Checks that each turn seen had been committed, in a game that was not withheld.
Problems check_seen_turns(sql::Connection& database, const std::vector<SeenTurn>& seen_turns);

}  // namespace gloam::chaos
