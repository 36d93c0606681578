#pragma once

#include <memory>
#include <vector>

#include "ops/bench/fixtures/bench_fixture.hpp"
#include "ops/bench/load/typist.hpp"

namespace gloam::ops {

/// The keys of a practice game, rehearsed on an engine so that each is known to have an answer.
struct Script {
  std::string command;
  /// The keys that choose a character.
  std::string opening;
  /// Each is one key, after any that would change nothing on the screen by themselves.
  std::vector<std::string> strokes;
  bool ends_game = false;
};

/// Sprints on different seeds, of at most `length` strokes. `keys` is "walk" or "bot".
std::vector<Script> rehearse_scripts(BenchFixture& fixture, const std::string& keys, int count,
                                     std::size_t length);

/// Plays the script again and again. The script must outlast it.
std::unique_ptr<Typist> script_typist(std::string name, const Script& script);

}  // namespace gloam::ops
