#include "daemon/guests/folders/folder_archive.hpp"

#include <catch2/catch.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::daemon {

TEST_CASE("a packed folder gives its files back") {
  const FolderFiles files{{".crawl/saves/a.cs", std::string("\0\xff", 2)},
                          {"empty", ""},
                          {"caf\xc3\xa9 \xe9", "x"},
                          {std::string(200, 'd') + "/long", std::string(70'000, 'y')}};
  CHECK(unpack_files(pack_files(files), 70'003) == files);
  CHECK(unpack_files(plain_tar(files), 70'003) == files);
  CHECK(unpack_files(pack_files({}), 0).empty());
  CHECK_THROWS_WITH(unpack_files(pack_files(files), 70'002), Catch::Contains("holds more than"));
}

TEST_CASE("a folder is read from what tar writes") {
  const test::Scratch scratch;
  scratch.write("in/save/caf\xc3\xa9", "game");
  const auto tar = [&](const std::string& option) {
    return test::run({"tar", "-C", scratch / "in", "-c", option, "."}).output;
  };
  for (const char* const option : {"--format=gnu", "--format=pax", "--gzip"}) {
    CHECK(unpack_files(tar(option), 100) == FolderFiles{{"save/caf\xc3\xa9", "game"}});
  }
  std::filesystem::create_symlink("/etc/passwd", scratch / "in/link");
  CHECK_THROWS_WITH(unpack_files(tar("--gzip"), 100), Catch::Contains("'link' is not a plain"));
}

TEST_CASE("an archive that is no whole folder is refused") {
  using Catch::Contains;
  for (const char* const path : {"../out", "a/../../out", "/etc/passwd"}) {
    CHECK_THROWS_WITH(unpack_files(pack_files({{path, "x"}}), 100), Contains("inside it"));
  }
  CHECK_THROWS_WITH(unpack_files(pack_files({{"a", ""}, {"a.b", ""}, {"a/b", ""}}), 100),
                    Contains("'a' is both a file and a folder"));
  const FolderFiles files{{"a", std::string(2000, 'x')}};
  const std::string packed = pack_files(files);
  for (const std::string& bytes :
       {std::string(), std::string("hello"), packed.substr(0, packed.size() / 2),
        plain_tar(files).substr(0, 1024)}) {
    CHECK_THROWS_WITH(unpack_files(bytes, 9000), Contains("not a whole tar archive"));
  }
}

}  // namespace gloam::daemon
