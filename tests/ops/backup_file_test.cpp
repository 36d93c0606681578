#include "ops/cli/storage/backups/backup_file.hpp"

#include <catch2/catch.hpp>
#include <fcntl.h>

#include "daemon/base/system/descriptor.hpp"
#include "ops/cli/storage/backups/backup.hpp"
#include "ops/cli/storage/backups/backup_draft.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

std::string backup_with(const protocol::Fields& heading, std::string_view bytes = "") {
  std::string file;
  ops::BackupWriter writer([&file](std::string_view part) { file += part; });
  writer.begin_section(heading);
  writer.write(bytes);
  const std::int64_t size = writer.finish();
  REQUIRE(size == std::ssize(file));
  return file;
}

daemon::Descriptor opened_backup(const Scratch& scratch, std::string_view file) {
  return daemon::Descriptor(open(scratch.write("file", file).c_str(), O_RDONLY | O_CLOEXEC));
}

}  // namespace

TEST_CASE("a backup's section of several records is read back a record at a time") {
  const Scratch scratch;
  std::string bytes;
  for (int number = 0; number < 500'000; ++number) {
    bytes += std::to_string(number);
  }
  const daemon::Descriptor file = opened_backup(scratch, backup_with({{"name", "a"}}, bytes));
  ops::BackupReader reader(file.get(), "file");
  CHECK(reader.next_section().value().text("name") == "a");
  std::string read;
  for (std::string piece = reader.next_bytes(); !piece.empty(); piece = reader.next_bytes()) {
    CHECK(piece.size() <= std::size_t{1024} * 1024);
    read += piece;
  }
  CHECK((read == bytes));
  CHECK_FALSE(reader.next_section());
}

// These bytes were made from docs/reference/backups.md by another program. They must never be
// changed.
TEST_CASE("a backup of the first format can be read") {
  const Scratch scratch;
  const daemon::Descriptor file = opened_backup(
      scratch,
      protocol::from_hex(
          "676c6f616d206261636b757020310a5347000000b8ffffff28b52ffd243ad10100076d6164655f61740a"
          "31383030303030303030096d6967726174696f6e02313608706f7374677265730231350773656374696f"
          "6e056c6162656cdfad38a20efddfdfc9b956e13cb37649e002f01b80c9f38f7a60fbf47886f933cf9cb7"
          "43534a000000b5ffffff28b52ffd243de9010007636f6c756d6e731469735f726567697374726174696f"
          "6e5f6f70656e046e616d650c7365727665725f73746174650773656374696f6e057461626c651882da8e"
          "e1234e625acd38cfea4f23f4336398487c0c50eff8a0af0db1567bc1420f7b46440f000000f0ffffff28"
          "b52ffd2402110000740a6bc125ad6dedf49930925aef16f994159f9f158f79c3a8bd305e3dcb0e1ed195"
          "afbf78d1450d000000f2ffffff28b52ffd240001000099e9d8510173d3ac984d4b236d934c5f1fc0a7d2"
          "0b43729d25afce47af8e6c631f0971fc"));
  ops::BackupReader reader(file.get(), "file");
  const ops::BackupLabel label = ops::read_backup_label(reader);
  CHECK(label.made_at == 1'800'000'000);
  CHECK(label.migration == 16);
  CHECK(reader.next_section().value().text("name") == "server_state");
  CHECK(reader.next_bytes() == "t\n");
  CHECK_FALSE(reader.next_section());
}

TEST_CASE("a backup that is cut short or changed at any byte is refused with the cause") {
  const Scratch scratch;
  const auto check = [&](std::string_view file) {
    ops::check_backup_file(opened_backup(scratch, file).get(), "file");
  };
  const std::string whole = backup_with({{"name", "a"}}, "some rows");
  CHECK_NOTHROW(check(whole));
  for (std::size_t place = 1; place < whole.size(); ++place) {
    CAPTURE(place);
    CHECK_THROWS_WITH(check(whole.substr(0, place)), Contains("file is truncated"));
    std::string changed = whole;
    changed[place] ^= 1;
    CHECK_THROWS_WITH(
        check(changed),
        Contains(place < ops::backup_magic.size() ? "not a Gloam backup" : "damaged"));
  }
  CHECK_THROWS_WITH(check(""), "file is empty");
  CHECK_THROWS_WITH(check(whole + whole), Contains("stray bytes"));
  CHECK_THROWS_WITH(check("gloam backup 2\nwho knows"), Contains("later Gloam"));
}

TEST_CASE("a backup with a later migration is refused") {
  const Scratch scratch;
  const daemon::Descriptor file = opened_backup(
      scratch, backup_with({{"section", "label"}, {"made_at", "1"}, {"migration", "9999"}}));
  ops::BackupReader reader(file.get(), "file");
  CHECK_THROWS_WITH(ops::read_backup_label(reader), Contains("migration 9999 from a later Gloam"));
}

TEST_CASE("a draft replaces a backup only when it is whole and never replaces anything else") {
  const Scratch scratch;
  const std::string older = backup_with({{"name", "older"}});
  const std::string newer = backup_with({{"name", "newer"}});
  const std::string place = scratch.write("place", older);
  const auto publish = [&](std::string_view bytes) {
    ops::BackupDraft draft(place);
    daemon::write_all(draft.descriptor(), bytes, "cannot write");
    draft.publish();
  };
  CHECK_THROWS_WITH(publish(newer.substr(0, 40)), Contains("truncated"));
  CHECK(contents_of(place) == older);
  publish(newer);
  CHECK(contents_of(place) == newer);
  CHECK(std::distance(std::filesystem::directory_iterator(scratch / ""), {}) == 1);

  scratch.write("place", "a letter");
  CHECK_THROWS_WITH(publish(newer), Contains("is not a backup"));
  CHECK(contents_of(place) == "a letter");
  CHECK_THROWS_WITH(ops::BackupDraft(scratch / ""), Contains("not a plain file"));
}

}  // namespace gloam::test
