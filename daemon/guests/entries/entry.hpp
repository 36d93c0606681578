#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gloam::daemon {

/// The terminal that games are told they have. Its description asks nothing that libvterm lacks.
inline constexpr const char* guest_terminal_name = "tmux-256color";
inline constexpr std::size_t most_bones_bytes = 64 * 1024;
/// Debian's group `games`.
inline constexpr int guest_group = 60;

/// Where another server kept a game's files, as patterns below its root. See
/// docs/reference/import.md.
struct ImportPaths {
  std::vector<std::string> saves;
  std::vector<std::string> options;
  /// The options that the old server gave each player to start with.
  std::vector<std::string> templates;
  std::vector<std::string> recordings;
  std::vector<std::string> results;
  std::vector<std::string> dumps;
  /// Where in the player's folder a save belongs.
  std::string save_as;
  /// This is `nethack` if a save's version can be read from it, and otherwise empty.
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
  /// Extra read-only mounts. The key is the path in the sandbox, and the value is the host's path.
  std::map<std::string, std::string> reads;
  /// Read-only files to put in the sandbox, from path to contents.
  std::map<std::string, std::string> files;
  /// Whether new games are played in an engine, from a log of keys.
  bool is_recorded = false;
  /// What a recorded game reads besides its program, its libraries, `reads` and `files`.
  std::vector<std::string> pins;
  std::vector<std::string> make;
  std::vector<std::string> discard;
  std::vector<std::string> shared;
  /// Patterns of files at the top of the folder that pass from player to player.
  std::vector<std::string> bones;
  /// The `prepare` command writes these paths, and players only read them.
  std::vector<std::string> caches;
  std::vector<std::string> prepare;
  /// A line of shell, run before the command.
  std::string before;
  /// These keys are typed into the game before it gets `save_signal`.
  std::string save_keys;
  std::string save_signal = "HUP";
  std::string options;
  /// The path of a file on the host.
  std::string default_options;
  std::string results;
  std::string results_format;
  std::string dump;
  /// A list of scores, from which a recorded game can take its result if it has no `results`.
  std::string scores;
  std::string scores_format;
  /// The pattern of a save's name, in any folder. By it, a recorded game finds a character who has
  /// gone with no result.
  std::string save_name;
  /// If a recorded game shows any of these texts, its result is only reported.
  std::vector<std::string> cheat_signs;
  /// Files that pass from one of a player's recorded games to their next.
  std::vector<std::string> keeps;
  /// Texts in the program that a recorded game is to find empty, such as one that shows its seed.
  std::vector<std::string> hides;

  /// Patterns by which a recorded game's character, depth and such are read from its screen.
  std::vector<std::string> figures;
  /// Maps each `KIND: MESSAGE` to the text on the screen that marks it.
  std::map<std::string, std::string> milestones;
  /// The game's own file of milestones, and its own whereis file, if it writes them.
  std::string livelog;
  std::string whereis;

  /// The names of the bits of a result's `conduct` and `achieve`, from the lowest.
  std::vector<std::string> conducts;
  std::vector<std::string> achievements;
  /// Maps a field of the result to all the values that it can have, set apart by commas.
  std::map<std::string, std::string> values;
  /// Each lists values of `role`, `race`, `gender` and `align` that can go together.
  std::vector<std::string> characters;

  ImportPaths old;
};

struct GuestEntries {
  std::vector<GuestEntry> sound;
  /// A sentence for each entry that was rejected.
  std::vector<std::string> faults;
};

/// Returns an entry that has only the name if there is no such entry.
GuestEntry entry_named(const GuestEntries& entries, const std::string& name);

/// Replaces each `{KEY}` that is in `values`, and leaves any other as it is.
std::string filled_in(std::string_view pattern, const std::map<std::string, std::string>& values);

std::map<std::string, std::string> environment_of(const GuestEntry& entry,
                                                  const std::string& player);
/// Returns the one line of the game's `/etc/passwd`.
std::string passwd_of(const GuestEntry& entry, const std::string& player);

/// Returns the format in which the site serves the game's results, or an empty string.
std::string log_format_of(const GuestEntry& entry);
/// Whether a file, by its path in the player's folder, is not to be kept after a sitting.
bool is_discarded(const GuestEntry& entry, const std::string& path);
int save_signal_of(const GuestEntry& entry);

/// Returns the values of the placeholders `name`, `plain_name`, `initial` and `uid`.
std::map<std::string, std::string> player_values(const GuestEntry& entry,
                                                 const std::string& player);

}  // namespace gloam::daemon
