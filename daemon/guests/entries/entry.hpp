#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gloam::daemon {

/// Where another server kept a game's files: patterns below its root. docs/reference/import.md
struct OldPlaces {
  std::vector<std::string> saves;
  std::vector<std::string> options;
  /// The options that the old server gave each player to start with.
  std::vector<std::string> templates;
  std::vector<std::string> recordings;
  std::vector<std::string> results;
  std::vector<std::string> dumps;
  /// Where in the player's folder a save belongs.
  std::string save_as;
  /// `nethack` if a save's version can be read from it, or empty.
  std::string save_format;
};

/// A guest game as the settings describe it. docs/reference/guests.md has each field. Paths are as
/// the game sees them, and relative ones start at `folder`. One that ends in a slash is a folder.
struct GuestEntry {
  std::string name;
  std::string title;
  std::vector<std::string> command;
  std::map<std::string, std::string> environment;
  std::string charset = "UTF-8";
  std::string folder = "/home/player";
  std::int64_t uid = 5;
  /// Read-only, beside the system: from where the game sees each to where the machine has it.
  std::map<std::string, std::string> reads;
  /// Read-only, with their contents.
  std::map<std::string, std::string> files;
  std::vector<std::string> make;
  std::vector<std::string> discard;
  std::vector<std::string> shared;
  /// Patterns of files at the top of the folder that pass from player to player.
  std::vector<std::string> bones;
  /// `prepare` writes them, and players only read them.
  std::vector<std::string> caches;
  std::vector<std::string> prepare;
  /// A line of shell, run before the command.
  std::string before;
  /// Typed before the signal.
  std::string save_keys;
  std::string save_signal = "HUP";
  std::string options;
  /// A file of the machine.
  std::string default_options;
  std::string results;
  std::string results_format;
  std::string dump;
  OldPlaces old;
};

struct GuestEntries {
  std::vector<GuestEntry> sound;
  /// A sentence for each of the others.
  std::vector<std::string> faults;
};

/// One with nothing but that name, if there is none.
GuestEntry entry_named(const GuestEntries& entries, const std::string& name);

/// With each `{KEY}` that the map has replaced by its value. Others stay.
std::string filled_in(std::string_view pattern, const std::map<std::string, std::string>& values);

int save_signal_of(const GuestEntry& entry);

/// `name`, `plain_name`, `initial` and `uid`.
std::map<std::string, std::string> player_values(const GuestEntry& entry,
                                                 const std::string& player);

}  // namespace gloam::daemon
