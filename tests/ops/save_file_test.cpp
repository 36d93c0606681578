#include "ops/cli/local/save_file.hpp"

#include <catch2/catch.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::ops {

TEST_CASE("a local save keeps its whole frames through a crash and has one writer") {
  const test::Scratch scratch;
  const std::string path = scratch / "saves/sprint";
  const protocol::Log first{protocol::key_event(protocol::Key::enter)};
  const protocol::Log second{protocol::key_event(protocol::Key::tab)};
  {
    SaveFile save(path, test::practice_setup("moth"));
    save.append(first);
    save.append(first);
    CHECK_THROWS_WITH(SaveFile(path, {}), Catch::Contains("another terminal"));
  }
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 1);
  SaveFile(path, {}).append(second);

  const SaveFile resumed(path, {});
  CHECK(resumed.setup() == test::practice_setup("moth"));
  CHECK(protocol::decode_events(resumed.encoded_log()) == protocol::Log{first[0], second[0]});
}

}  // namespace gloam::ops
