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
  /// The id that links use. It is unique within the dump.
  std::string anchor;
  /// The lines without their common indent. Wrapped lines are joined again, except in a map.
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
