#include <unistd.h>

#include <algorithm>

#include "daemon/system/descriptor.hpp"
#include "ops/commands/commands.hpp"
#include "ops/local/engine_shelf.hpp"

namespace gloam::ops {
namespace {

[[noreturn]] void become_tools(std::vector<std::string> words,
                               const std::vector<std::string>& arguments) {
  words.insert(words.begin(), sibling_program("gloam-tools"));
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(pointers.front(), pointers.data());
  daemon::throw_errno("cannot run " + words.front());
}

}  // namespace

int bot_command(const Settings& settings, const std::vector<std::string>& arguments) {
  const daemon::Sandbox sandbox(settings.engine_limits());
  EngineShelf shelf(settings, sandbox);
  shelf.try_to_keep_current();

  become_tools({"bot", "--engine-hash", shelf.current().engine.image->hash()}, arguments);
}

int map_command(const std::vector<std::string>& arguments) { become_tools({"map"}, arguments); }

}  // namespace gloam::ops
