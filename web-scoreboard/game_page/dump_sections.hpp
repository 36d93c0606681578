#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

struct DumpSection {
  /// Empty for what comes before the first heading.
  std::string title;
  /// For links. No other section has it.
  std::string anchor;
  /// Without their common indent. Those that the dump wrapped are whole again, unless it is a map.
  std::vector<std::string> lines;
  /// Its lines must not wrap.
  bool is_map = false;
  /// The same characters as its lines, without the blank margin.
  std::optional<protocol::Screen> picture;
};

/// Divides a dump at its headings: unindented lines that follow a blank one. A dump is any text
/// that an engine cares to send, so this is empty for one with far too many lines or headings.
std::vector<DumpSection> dump_sections(std::string_view dump,
                                       const std::optional<protocol::Screen>& map);

}  // namespace gloam::web
