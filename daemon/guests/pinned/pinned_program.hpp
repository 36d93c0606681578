#pragma once

#include <cstdint>
#include <string_view>

#include "daemon/guests/entries/entry.hpp"

namespace gloam::daemon {

// A guest game's engine is one file: `gloam-guest`, with everything that the game may read added as
// one more segment. See docs/reference/recorded-guests.md.

/// Where `gloam-guest` is linked, which leaves the usual address to the game. CMake repeats it.
inline constexpr std::uint32_t engine_address = 0x6000'0000;

struct PinnedFile {
  std::string path;
  /// From the start of the files. It is a whole number of pages.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

struct PinnedPackage {
  std::string name;
  std::string version;
  std::string source;
  std::string source_version;
};

struct Manifest {
  GuestEntry entry;
  /// The folders of the libraries, set apart by colons.
  std::string library_path;
  std::vector<PinnedPackage> packages;
  std::vector<PinnedFile> files;
};

/// Returns `runtime`, which is `gloam-guest`, with the files added and listed in the manifest. The
/// same arguments give the same bytes.
std::string with_pinned_files(std::string runtime, Manifest manifest,
                              const std::map<std::string, std::string>& files);

struct PinnedProgram {
  /// Returns what was added to the program that is running. Throws if nothing was.
  static PinnedProgram own();

  std::string_view bytes_of(const PinnedFile& file) const {
    return pages.substr(file.offset, file.size);
  }

  /// A hash of the engine and all that is pinned.
  std::string ruleset;
  Manifest manifest;
  std::string_view pages;
};

}  // namespace gloam::daemon
