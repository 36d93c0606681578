#pragma once

#include "ops/bench/fixtures/bench_fixture.hpp"

namespace gloam::ops {

/// Closes any page of a game, and ends the game.
inline constexpr std::string_view keys_to_give_up = "\x1b[27u\x1b[27uQyes\r";

/// A server with the limits of a public one, and the accounts and games that the loads need.
struct AbuseTarget {
  explicit AbuseTarget(BenchFixture& fixture);

  const daemon::SshKey& key;
  int ssh_port = 0;
  int telnet_port = 0;
  int web_port = 0;

  /// The honest users: `player` plays, and `member` logs in with a password.
  std::string player;
  std::string member = "member";
  std::string password = "a good password";

  /// The account whose password is guessed.
  std::string victim = "victim";
  /// An ended game of nearly a million keys, which is the most that the rules allow.
  std::int64_t long_game_id = 0;
  std::string long_game_player;
  /// The account that has an unfinished game of that length.
  std::string resumer;
  std::string taker;
  std::string organiser;
};

}  // namespace gloam::ops
