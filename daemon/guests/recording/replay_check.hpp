#pragma once

#include <set>

#include "daemon/engines/host/engine.hpp"
#include "daemon/guests/entries/entry.hpp"
#include "game/protocol/replay/replay_file.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

/// Plays a guest game with random keys, and checks that each game replays as it was played.
class ReplayCheck {
 public:
  struct Totals {
    std::int64_t games = 0;
    std::int64_t ended_games = 0;
    std::int64_t keys = 0;
    std::int64_t sittings = 0;
    std::int64_t resizes = 0;
    std::int64_t hang_ups = 0;
    /// Bones and other shared files that were passed on to a later game.
    std::int64_t shared_files = 0;
    double replay_seconds = 0;
    bool has_secret_dice = false;
    std::set<std::string> unknown_calls;
    /// Games in which an event made the engine fail. Each is checked up to that event.
    std::vector<std::string> crashes;
  };

  ReplayCheck(const Sandbox& sandbox, Engine engine, GuestEntry entry, const std::string& options,
              std::vector<std::string> phrases);

  /// Returns the first difference, or an empty string. Throws EngineError if the game cannot start.
  std::string check_game(std::uint64_t seed, std::int64_t most_keys);
  const Totals& totals() const { return totals_; }
  /// The game that was last checked.
  const protocol::Replay& replay() const { return replay_; }

 private:
  void play(std::uint64_t seed, std::int64_t most_keys);
  void keep_shared_files(const std::map<std::string, std::string>& folder);
  std::string compare_traces() const;
  std::string verify_at_speed();

  const Sandbox& sandbox_;
  Engine engine_;
  GuestEntry entry_;
  std::vector<std::string> phrases_;
  /// What each game is given before it starts.
  std::map<std::string, std::string> inputs_;
  protocol::Replay replay_;
  /// The reply to each event of `replay_`.
  std::vector<protocol::Reply> replies_;
  Totals totals_;
};

}  // namespace gloam::daemon
