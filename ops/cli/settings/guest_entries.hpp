#pragma once

#include <toml++/toml.h>

#include "daemon/guests/entries/entry.hpp"

namespace gloam::ops {

/// The text of ops/examples/guests.toml.
std::string_view shipped_guest_entries();

/// Gathers the tables `guests.games` of the settings files. A bad entry is a fault in the result,
/// and never stops the others.
class GuestEntryReader {
 public:
  void add(const toml::node& games, const std::string& file);
  /// With `takes_installed`, it includes the shipped entries whose programs are installed.
  daemon::GuestEntries entries(bool takes_installed) const;

 private:
  struct Source {
    toml::table fields;
    std::string file;
    /// Line numbers by lower-case field name, such as `import.saves`. "" is the table itself.
    std::map<std::string, std::size_t> lines;
  };

  std::map<std::string, Source> sources_;
  std::vector<std::string> faults_;
};

}  // namespace gloam::ops
