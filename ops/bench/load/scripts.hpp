#pragma once

#include <memory>
#include <vector>

#include "ops/bench/fixtures/bench_fixture.hpp"
#include "ops/bench/load/typist.hpp"

namespace gloam::ops {

/// The keys of a practice game, tried on an engine so that each is known to have an answer.
struct Script {
  std::string command;
  /// The keys that choose a character.
  std::string opening;
  /// Each is one key that changes the screen, preceded by any keys that do not.
  std::vector<std::string> strokes;
  bool ends_game = false;
};

/// Makes sprints on different seeds, of at most `length` strokes. `keys` is "walk" or "bot".
std::vector<Script> record_scripts(BenchFixture& fixture, const std::string& keys, int count,
                                   std::size_t length);

/// The typist plays the script again and again. The script must outlast it.
std::unique_ptr<Typist> script_typist(std::string name, const Script& script);

}  // namespace gloam::ops
