#include <cstdio>
#include <string_view>

#include "game/engine/process/narrow.hpp"
#include "game/engine/uses/use.hpp"
#include "game/protocol/serving/serve.hpp"

int main(int argc, char** argv) {
  using namespace gloam;
  const protocol::Fields hello = engine::hello();
  if (argc != 2 || std::string_view(argv[1]) != protocol::hosted_flag) {
    std::printf("Gloam's engine: rules %s, ruleset %s, commit %s\n", hello.text("version").c_str(),
                hello.text("ruleset").c_str(), hello.text("commit").c_str());
    std::printf("Modes: %s\n", hello.text("modes").c_str());
    std::puts("gloam runs it. To check a replay with it: gloam verify FILE --engine THIS_FILE");
    return 0;
  }
  return protocol::serve({.hello = hello, .start = [](const protocol::Fields& start) {
                            auto use = engine::start_use(start);
                            // For the other uses, the host's filter already allows almost no system
                            // calls.
                            if (start.text("use") == "play") {
                              engine::narrow_system_calls();
                            }
                            return use;
                          }});
}
