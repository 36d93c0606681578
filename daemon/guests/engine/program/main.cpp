// gloam-guest: the engine of a guest game, once `gloam` has added that game's files to it.

#include <fmt/core.h>

#include <cstdio>

#include "daemon/guests/engine/life/guest_use.hpp"

namespace {

using namespace gloam;

// The hashes are in the form that `b2sum -l 256 --check` reads.
void describe(const daemon::PinnedProgram& program) {
  fmt::print("# Gloam's engine for {}: ruleset {}\n", program.manifest.entry.title,
             program.ruleset);
  for (const auto& [name, version, source, source_version] : program.manifest.packages) {
    fmt::print("# {} {}, whose source is: apt source {}={}\n", name, version, source,
               source_version);
  }
  for (const daemon::PinnedFile& file : program.manifest.files) {
    fmt::print("{}  {}\n", protocol::to_hex(protocol::digest(program.bytes_of(file))), file.path);
  }
}

}  // namespace

int main(int count, char** words) try {
  const daemon::PinnedProgram program = daemon::PinnedProgram::own();
  if (count != 2 || std::string_view(words[1]) != protocol::hosted_flag) {
    describe(program);
    return 0;
  }
  return protocol::serve(
      {guest_engine::guest_hello(program), [&program](const protocol::Fields& start) {
         return std::make_unique<guest_engine::GuestUse>(program, start);
       }});
} catch (const std::exception& error) {
  std::fprintf(stderr, "gloam-guest: %s\n", error.what());
  return 1;
}
