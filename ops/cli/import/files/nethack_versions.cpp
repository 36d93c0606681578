#include "ops/cli/import/files/nethack_versions.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/refusal.hpp"

namespace gloam::ops {
namespace {

std::string program_on_machine(const daemon::GuestEntry& entry) {
  const std::string& program = entry.command.front();
  std::string path = program;
  for (const auto& [inside, outside] : entry.reads) {
    if (program == inside || program.starts_with(inside.ends_with('/') ? inside : inside + '/')) {
      path = outside + (program == inside ? "" : '/' + program.substr(inside.size()));
    }
  }
  return path;
}

// A save starts with a little-endian word of the edit level, patch level, minor and major version.
// Since 3.7 the letter h and a counted list of sizes come before it.
std::optional<NetHackVersion> version_in_header(std::string_view header) {
  if (header.size() > 2 && header[0] == 'h') {
    header.remove_prefix(std::min<std::size_t>(header.size(), 2 + (header[1] & 0xff)));
  }
  if (header.size() < 4 || header[3] < 3 || header[3] > 9) {
    return std::nullopt;
  }
  return NetHackVersion{header[3], header[2] & 0xff, header[1] & 0xff};
}

std::string version_text(const NetHackVersion& version) {
  return fmt::format("{}.{}.{}", version[0], version[1], version[2]);
}

}  // namespace

std::optional<NetHackVersion> hosted_nethack_version(const daemon::GuestEntry& entry) {
  const std::string path = program_on_machine(entry);
  if (access(path.c_str(), R_OK) != 0) {
    return std::nullopt;
  }
  const std::string program = daemon::read_file(path, std::size_t{256} << 20);
  constexpr std::string_view before = "NetHack Version ";
  for (auto at = program.find(before); at != std::string::npos; at = program.find(before, at + 1)) {
    NetHackVersion version{};
    auto& [major, minor, patch] = version;
    if (std::sscanf(program.substr(at + before.size(), 12).c_str(), "%d.%d.%d", &major, &minor,
                    &patch) == 3) {
      return version;
    }
  }
  return std::nullopt;
}

void check_nethack_save(OldFile save, const NetHackVersion& hosted) {
  const auto saved = version_in_header(save.expanded(300));
  if (!saved || *saved == hosted) {
    return;
  }
  // A release reads the saves of the earlier ones in its series, but none reads those of 3.6.0.
  const NetHackVersion first_of_series{hosted[0], hosted[1], 0};
  if (*saved < first_of_series || *saved > hosted || *saved == NetHackVersion{3, 6, 0}) {
    throw daemon::Refusal(
        fmt::format("it is a save of NetHack {}, which the hosted NetHack {} would delete",
                    version_text(*saved), version_text(hosted)));
  }
}

}  // namespace gloam::ops
