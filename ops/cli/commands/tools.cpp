#include <unistd.h>

#include <algorithm>

#include "daemon/base/system/descriptor.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/local/local_engines.hpp"

namespace gloam::ops {
namespace {

[[noreturn]] void exec_sibling(const char* program, std::vector<std::string> words,
                               const std::vector<std::string>& arguments) {
  words.insert(words.begin(), sibling_program(program));
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(pointers.front(), pointers.data());
  daemon::throw_errno("cannot run " + words.front());
}

}  // namespace

int bot_command(const Settings& settings, const std::vector<std::string>& arguments) {
  const daemon::Sandbox sandbox(settings.engine_limits());
  LocalEngines local_engines(settings, sandbox);
  local_engines.try_to_keep_current();

  exec_sibling("gloam-tools",
               {"bot", "--engine-hash", local_engines.current().engine.image->hash()}, arguments);
}

int map_command(const std::vector<std::string>& arguments) {
  exec_sibling("gloam-tools", {"map"}, arguments);
}

int bench_command(const std::vector<std::string>& arguments) {
  exec_sibling("gloam-bench", {}, arguments);
}

}  // namespace gloam::ops
