#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// What a guest game's engine tells its host of the files that a sitting left. Old engines go on
/// running, so the encoding never changes.
struct LeftFiles {
  using Files = std::map<std::string, std::string>;

  std::string encode() const;
  /// Throws FormatError.
  static LeftFiles decode(std::string_view bytes);

  /// The player's own, by their paths in the folder. The options are there if the game changed
  /// them.
  Files own;
  /// The bones and shared files that the game changed, by their paths as the entry gives them. One
  /// that it removed has no contents.
  Files for_others;
  /// What the game was given of those.
  Files as_given;
};

}  // namespace gloam::daemon
