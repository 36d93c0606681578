#include "game/protocol/replay/replay_file.hpp"

#include <catch2/catch.hpp>

namespace gloam::protocol {
namespace {

Replay small_replay() {
  start_crypto();
  const Setup setup{.id = 7,
                    .player = "ada",
                    .mode = "sprint",
                    .ruleset = "0123456789abcdef",
                    .seed = seed_from_text("moth")};
  return {.setup = setup,
          .commitments = commit_to(setup),
          .ranked = true,
          .engine_hash = "e1",
          .source_commit = "c1",
          .log = {key_event(Key::enter, 12), key_event(key_of('o'), 80)},
          .result = {{"score", "14"}}};
}

}  // namespace

TEST_CASE("a replay file reads back with its signer") {
  const Replay replay = small_replay();
  const SigningKey key(random_bytes32());
  CHECK(decode_replay(encode_replay(replay)).replay == replay);
  CHECK_FALSE(decode_replay(encode_replay(replay)).signer);
  CHECK(decode_replay(encode_replay(replay, key)).signer == key.public_key());
}

TEST_CASE("no byte of a signed replay file can change unnoticed") {
  const std::string file = encode_replay(small_replay(), SigningKey(random_bytes32()));
  for (std::size_t index = 0; index < file.size(); ++index) {
    std::string changed = file;
    changed[index] ^= 4;
    CAPTURE(index);
    CHECK_THROWS_AS(decode_replay(changed), FormatError);
  }
}

TEST_CASE("a replay file cut anywhere is called truncated") {
  const std::string file = encode_replay(small_replay(), SigningKey(random_bytes32()));
  for (std::size_t size = 1; size < file.size(); ++size) {
    CHECK_THROWS_WITH(decode_replay(file.substr(0, size)), Catch::Contains("truncated"));
  }
}

TEST_CASE("a file that is no replay of ours is told from the others") {
  std::string file = encode_replay(small_replay());
  CHECK_THROWS_WITH(decode_replay(""), Catch::Contains("empty"));
  CHECK_THROWS_WITH(decode_replay("\x89PNG\r\n"), Catch::Contains("not a Gloam replay"));
  CHECK_THROWS_WITH(decode_replay(file + "\n"), Catch::Contains("stray"));
  CHECK_THROWS_WITH(decode_replay("GLOAM\n\n" + file.substr(8)), Catch::Contains("line ends"));
  file[8] = 2;
  CHECK_THROWS_WITH(decode_replay(file), Catch::Contains("format version 2"));
}

TEST_CASE("seeds and commitments follow their published recipe") {
  // Worked out with another implementation of BLAKE2b, from docs/reference/replay-format.md.
  const Replay replay = small_replay();
  CHECK(to_hex(replay.setup.seed.world) ==
        "3744f294ecb79e5c367e22af03b4a78d5715fc44ff6d7fe7f2f8e448ea8ddc2a");
  CHECK(replay.commitments.world ==
        "29c5b30ce5ef494003ff6b626b186491942af215358456e35ddf055f67f506b7");
  CHECK(replay.commitments.action ==
        "03c26e6b6ccaa89203bcec89b0776baaee5da1685fb2bbff90571e3c028b0093");
}

TEST_CASE("the action commitment covers the game that it belongs to") {
  const Setup setup = small_replay().setup;
  std::vector<Setup> others(6, setup);
  others[0].id = 8;
  others[1].player = "bob";
  others[2].mode = "descent";
  others[3].ruleset = "fedcba9876543210";
  others[4].seed.action[0] ^= 1;
  others[5].seed.world[0] ^= 1;
  for (const Setup& other : others) {
    CHECK(commit_to(other).action != commit_to(setup).action);
    CHECK((commit_to(other).world == commit_to(setup).world) ==
          (other.seed.world == setup.seed.world));
  }
}

}  // namespace gloam::protocol
