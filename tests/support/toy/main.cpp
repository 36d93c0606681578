// The real engine around the game of game.cpp.

#include "game/engine/process/narrow.hpp"
#include "game/engine/uses/use.hpp"
#include "game/protocol/serving/serve.hpp"

int main() {
  using namespace gloam;
  protocol::Fields hello = engine::hello();
  hello.set("ruleset", "7070707070707070");
  hello.set("uses", "play view verify");  // Like an older engine, it has no luck test.
  return protocol::serve({.hello = hello, .start = [](const protocol::Fields& start) {
                            auto use = engine::start_use(start);
                            if (start.text("use") == "play") {
                              engine::narrow_system_calls();
                            }
                            return use;
                          }});
}
