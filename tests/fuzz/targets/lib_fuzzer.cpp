// libFuzzer calls these functions, and leaves them the arguments that begin with two dashes.

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "tests/fuzz/targets/target.hpp"

namespace {

using gloam::fuzz::Target;

Target& chosen_target() {
  static Target target{};
  return target;
}

/// Returns what follows the prefix in the first argument that has it.
std::optional<std::string_view> argument_after(std::span<char*> words, std::string_view prefix) {
  for (const std::string_view word : words) {
    if (word.starts_with(prefix)) {
      return word.substr(prefix.size());
    }
  }
  return std::nullopt;
}

void write_seeds(const Target& target, std::string_view folder) {
  int number = 0;
  for (const std::string& seed : target.seeds()) {
    std::ofstream(fmt::format("{}/seed-{}", folder, ++number), std::ios::binary) << seed;
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const std::span words(*arguments, *count);
  const bool wants_list = argument_after(words, "--list").has_value();
  for (const Target& target : gloam::fuzz::all_targets()) {
    if (wants_list) {
      fmt::print("{}\n", target.name);
    } else if (target.name == argument_after(words, "--target=")) {
      chosen_target() = target;
    }
  }
  if (wants_list) {
    std::exit(0);
  }
  if (chosen_target().feed == nullptr) {
    fmt::print(stderr, "give --target=NAME, with one of the names that --list prints\n");
    std::exit(2);
  }
  if (const auto folder = argument_after(words, "--seeds=")) {
    write_seeds(chosen_target(), *folder);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  chosen_target().feed({reinterpret_cast<const char*>(bytes), count});
  // This is registered after the first input, so that a rig stops before the libraries it started.
  [[maybe_unused]] static const int registered = std::atexit([] { chosen_target() = {}; });
  return 0;
}
