#include <catch2/catch.hpp>

#include <random>

#include "tests/fuzz/targets/target.hpp"

namespace gloam::fuzz {
namespace {

std::string mutated(std::string input, std::mt19937& dice) {
  const std::size_t at = dice() % input.size();
  const auto byte = static_cast<char>(dice());
  switch (dice() % 5) {
    case 0:
      return input.erase(at, 1 + dice() % 8);
    case 1:
      return input.insert(at, 1, byte);
    case 2:
      return input.substr(0, at);
    case 3:
      return input.replace(at, 1, 1, static_cast<char>(input[at] ^ 1));
    default:
      return input.replace(at, 1, 1, byte);
  }
}

}  // namespace

TEST_CASE("every fuzz target accepts its seeds and survives their mutations") {
  const Target target = GENERATE(from_range(all_targets()));
  INFO(target.name);
  std::mt19937 dice(1);
  int accepted = 0;
  int refused = 0;
  for (const std::string& seed : target.seeds()) {
    INFO(protocol::to_hex(seed));
    CHECK(target.feed(seed));
    for (int count = 0; count < target.test_mutations; ++count) {
      const std::string input = mutated(seed, dice);
      INFO(protocol::to_hex(input));
      bool is_accepted = false;
      REQUIRE_NOTHROW(is_accepted = target.feed(input));
      ++(is_accepted ? accepted : refused);
    }
  }
  // If none were accepted, a checksum might be keeping the mutations from the parser.
  CHECK(accepted > 0);
  CHECK(refused > 0);
}

}  // namespace gloam::fuzz
