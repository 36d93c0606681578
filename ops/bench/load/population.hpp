#pragma once

#include "ops/bench/load/scripts.hpp"
#include "ops/bench/load/swarm.hpp"

namespace gloam::ops {

/// The most players and watchers that a benchmark wants.
struct Headcount {
  int players = 0;
  int watchers = 0;
  /// The watchers are spread evenly over the games of this many players.
  int watched = 0;
};

/// Reads the flags. By default there are as many watchers as players, ten to a game.
Headcount headcount_of(const LoadSizes& sizes, int default_players);

/// Lifts the limits that so many clients would meet. Call it before the server is started.
void lift_limits_for_swarm(BenchFixture& fixture);

/// Accounts and their scripts on the fixture's server, and the swarm that plays them.
class Population {
 public:
  Population(BenchFixture& fixture, const Headcount& full, const std::string& keys,
             std::size_t script_length);

  /// Adds to the swarm until it has that many, and waits for their screens.
  void grow_to(int players, int watchers);
  /// Like `grow_to`, but the new ones log in while the others play.
  void invite(int players, int watchers);
  Swarm& swarm() { return swarm_; }

 private:
  BenchFixture& fixture_;
  Headcount full_;
  std::vector<Script> scripts_;
  Swarm swarm_;
};

/// Prints the last failure to standard error, if there was one.
void print_last_failure(const SwarmStats& stats);

}  // namespace gloam::ops
