#pragma once

#include "tests/chaos/run/checker.hpp"
#include "tests/chaos/run/user_thread.hpp"

namespace gloam::chaos {

/// A turn that a watcher saw, with what the database held just after.
struct Glimpse {
  struct Game {
    std::int64_t id = 0;
    std::size_t committed_keys = 0;
    bool is_withheld = false;
  };

  int turn = 0;
  /// Those that the screen can be of.
  std::vector<Game> games;
};

/// A visitor who watches one player, at either node, and stays for as long as the line lasts.
class Watcher {
 public:
  enum class Way { terminal, web };

  Watcher(const Estate& estate, std::string player, Way way, std::uint32_t seed);

  /// Such as `the web watcher of bot0`.
  std::string name() const;
  /// How often it has seen another turn.
  int glimpse_count() const { return glimpse_count_; }
  /// How often it has been told that a game is withheld.
  int refusal_count() const { return refusal_count_; }

  /// Returns what went wrong, or nothing.
  std::string stop() { return thread_.stop(); }
  /// Once it has stopped.
  const std::vector<Glimpse>& glimpses() const { return glimpses_; }

 private:
  void watch_in_terminal(const std::stop_token& stop, int port);
  void watch_on_web(const std::stop_token& stop, int port);
  /// Of one of the player's games with an id in that range.
  void note(const std::stop_token& stop, int turn, std::int64_t first_id, std::int64_t last_id);

  const Estate& estate_;
  std::string player_;
  Way way_;
  sql::Connection database_;
  std::vector<Glimpse> glimpses_;
  std::atomic<int> glimpse_count_ = 0;
  std::atomic<int> refusal_count_ = 0;
  UserThread thread_;
};

/// That the committed keys of a game that was not withheld had reached each turn.
Problems check_glimpses(sql::Connection& database, const std::vector<Glimpse>& glimpses);

}  // namespace gloam::chaos
