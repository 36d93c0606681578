#pragma once

#include <optional>
#include <string>

namespace gloam::protocol {

/// How a terminal is set to write: a style after it has been fitted to that terminal.
struct Ink {
  static constexpr int terminal_default = -1;

  int foreground = terminal_default;
  int background = terminal_default;
  bool bold = false;
  bool dim = false;
  bool reverse = false;
  bool underline = false;

  bool operator==(const Ink&) const = default;
};

/// Whether a space looks the same in both inks.
bool are_alike_for_blanks(const Ink& one, const Ink& other);

/// Returns the shortest SGR sequence for the change, if any is needed. An empty `from` means that
/// the present ink is unknown.
std::string change_ink(const std::optional<Ink>& from, const Ink& to);

}  // namespace gloam::protocol
