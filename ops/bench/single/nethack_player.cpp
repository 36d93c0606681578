#include "ops/bench/single/nethack_player.hpp"

namespace gloam::ops {

using namespace std::chrono_literals;

SshPlayer begin_nethack(BenchFixture& fixture) {
  SshPlayer player = fixture.connect("play nethack");
  player.await_quiet(100ms);
  for (const char key : std::string_view("yy   ")) {
    player.press(protocol::key_of(key));
    player.await_quiet(15ms);
  }
  return player;
}

}  // namespace gloam::ops
