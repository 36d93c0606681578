#pragma once

#include <optional>

#include "tests/chaos/run/checker.hpp"
#include "tests/chaos/run/ssh_terminal.hpp"
#include "tests/chaos/run/user_thread.hpp"

namespace gloam::chaos {

/// A guest game whose state is the last number that was typed. Like NetHack, it deletes its save as
/// it starts, and writes one only as it ends.
inline constexpr std::string_view counting_game_entry = R"toml(
[guests.games.count]
command = ["/bin/sh", "-c", '''
  trap '' HUP; n=0; [ -f save ] && read -r n < save; rm -f save
  while echo "<$n>"; read -r line && [ "$line" != quit ]; do n=$line; done
  echo "$n" > save''']

[guests.games.nethack]
)toml";

/// What a bot found when it came back to the counting game.
struct Resumption {
  int found = 0;
  int last_shown = 0;
  int last_typed = 0;
  /// The last number that the bot knows to have reached the database.
  int last_stored = 0;
  /// The bot waited so long that its node may have given up on a silent node's sitting.
  bool may_have_lost_sitting = false;
};

/// Plays the counting game with rising numbers, and ends or drops its sittings.
class GuestBot {
 public:
  /// A stayer keeps to the first node, and so must never lose anything. Nor must the bot that plays
  /// recorded NetHack, at any node.
  enum class Kind { stayer, roamer, hacker };

  GuestBot(const Deployment& deployment, Kind kind, std::uint32_t seed);

  const std::string& name() const { return name_; }
  int answers() const { return answers_; }
  /// Makes the bot end a sitting, come back once more, and stop.
  void finish() { is_finishing_ = true; }
  bool has_stopped() const { return thread_.has_stopped(); }
  /// Returns what went wrong, or nothing.
  std::string stop();
  /// Call this only after the bot has stopped.
  const std::vector<Resumption>& resumptions() const { return resumptions_; }

 private:
  void play(const std::stop_token& stop);
  /// Returns whether the sitting ended, and was stored.
  bool play_sitting(SshTerminal& line);
  void play_nethack(const std::stop_token& stop);
  /// Returns whether NetHack has come to the prompt that the bot types in.
  bool reach_prompt(SshTerminal& line, const std::stop_token& stop) const;

  const Deployment& deployment_;
  bool roams_;
  std::string name_;
  Dice dice_;
  /// The latest connection.
  std::optional<SshTerminal> line_;
  Resumption known_;

  Clock::time_point last_seen_at_ = Clock::now();
  std::vector<Resumption> resumptions_;
  std::atomic<int> answers_ = 0;
  std::atomic<bool> is_finishing_ = false;
  UserThread thread_;
};

/// Checks that no save was lost, or replaced by an older one, beyond what docs/reference/guests.md
/// allows.
Problems check_resumptions(const std::vector<Resumption>& resumptions);

}  // namespace gloam::chaos
