#include <catch2/catch.hpp>

#include "tests/chaos/run/disk.hpp"
#include "tests/end_to_end/guest_games.hpp"

namespace gloam::chaos {

TEST_CASE("on a full disk a guest game's save waits in memory, and no sitting begins") {
  const test::Scratch scratch;
  const Disk disk(scratch / "disk");
  if (!disk.can_be_filled()) {
    WARN(disk.refusal());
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

}  // namespace gloam::chaos
