#include <catch2/catch.hpp>

#include <filesystem>

#include "tests/chaos/run/disk.hpp"
#include "tests/end_to_end/guest_games.hpp"
#include "tests/support/fixtures/skip.hpp"

namespace gloam::chaos {

TEST_CASE("on a full disk a guest game's save waits in memory, and no sitting begins") {
  const test::Scratch scratch;
  const Disk disk(scratch / "disk");
  if (!disk.can_be_filled()) {
    test::report_skipped(disk.refusal());
    return;
  }
  test::ShellHost host({"guests.folder=" + disk.folder() + "/guests", "guests.folder_mib=1",
                        "guests.reserve_mib=8"});
  host.visit("bob", "echo saved earlier > file");
  test::Client ada = host.server.resume("ada", "shell");
  in_shell(ada, "trap 'echo precious > file; exit' HUP");
  disk.fill();
  ada.await("will be stored as soon as").await_exit();
  CHECK_THAT(host.server.log(), Catch::Contains("the server's disk is nearly full"));
  CHECK(host.server.resume("bob", "shell").await("disk is nearly full").await_exit() == 1);

  host.server.stop(SIGKILL);
  disk.make_room();
  host.server.start(host.settings.with({"guests.folder=" + disk.folder() + "/guests",
                                        "guests.folder_mib=1", "guests.reserve_mib=8"}));
  CHECK(host.visit("ada", "cat file") == "precious\n");
  CHECK(host.visit("bob", "cat file") == "saved earlier\n");
}

TEST_CASE("a folder that would take the database's last room waits on the disk") {
  const test::Scratch scratch;
  const Disk disk(scratch / "disk");
  if (!disk.can_be_filled()) {
    test::report_skipped(disk.refusal());
    return;
  }
  const test::ShellHost host({"guests.folder=" + disk.folder() + "/guests", "guests.folder_mib=8",
                              "guests.reserve_mib=8"});
  test::Client ada = host.server.resume("ada", "shell");
  in_shell(ada, "head -c 6000000 /dev/urandom > big");
  // Room for the mirror above the reserve, and then too little for two copies above half of it.
  const std::string ballast = disk.folder() + "/ballast";
  REQUIRE(test::eventually([&] {
    return std::filesystem::space(disk.folder()).capacity -
               std::filesystem::space(disk.folder()).available >
           6'000'000;
  }));
  const auto spare = std::filesystem::space(disk.folder()).available - (12 << 20);
  REQUIRE(test::run({"fallocate", "--length", std::to_string(spare), ballast}).status == 0);
  ada.await("will be stored as soon as").await_exit();
  CHECK(host.server.database().run("select from guest_folders").empty());

  std::filesystem::remove(ballast);
  CHECK(host.visit("ada", "wc -c < big") == "6000000\n");
}

}  // namespace gloam::chaos
