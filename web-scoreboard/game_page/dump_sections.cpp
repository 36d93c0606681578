#include "web-scoreboard/game_page/dump_sections.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace gloam::web {
namespace {

using DumpLines = std::vector<std::string>;

constexpr std::size_t most_dump_lines = 1500;
constexpr std::size_t most_dump_sections = 40;

std::vector<DumpSection> divided_at_headings(std::string_view dump) {
  std::vector<DumpSection> sections(1);
  while (!dump.empty()) {
    const std::string_view line = dump.substr(0, dump.find('\n'));
    dump.remove_prefix(std::min(line.size() + 1, dump.size()));
    DumpLines& lines = sections.back().lines;
    if (!line.empty() && line.front() != ' ' && !lines.empty() && lines.back().empty()) {
      lines.pop_back();
      sections.push_back({.title = std::string(line)});
    } else {
      lines.emplace_back(line);
    }
  }
  return sections;
}

std::string anchor_for_title(std::string_view title) {
  std::string anchor = "dump-";
  for (const unsigned char character : title.substr(0, 40)) {
    if (character < 0x80 && std::isalnum(character) != 0) {
      anchor += static_cast<char>(std::tolower(character));
    } else if (anchor.back() != '-') {
      anchor += '-';
    }
  }
  return anchor;
}

bool has_same_characters(const DumpLines& lines, const protocol::Screen& map) {
  DumpLines rows;
  rows.reserve(map.size().rows);
  for (int row = 0; row < map.size().rows; ++row) {
    rows.push_back(map.row_text(row));
  }
  return !rows.empty() && rows == lines;
}

/// Returns the width of the indent.
std::size_t remove_common_indent(DumpLines& lines) {
  std::size_t indent = std::string::npos;
  for (const std::string& line : lines) {
    indent = std::min(indent, line.find_first_not_of(' '));
  }
  for (std::string& line : lines) {
    line.erase(0, indent);
  }
  return indent == std::string::npos ? 0 : indent;
}

// A narrow map is centred in a wider picture, or its cells would be huge.
protocol::Screen without_margin(const protocol::Screen& map, int indent, const DumpLines& lines) {
  constexpr int fewest_columns = 60;
  const int width = static_cast<int>(std::ranges::max(lines, {}, &std::string::size).size());
  protocol::Screen picture({std::max(width, fewest_columns), map.size().rows});
  const int margin = (picture.size().columns - width) / 2;
  for (int row = 0; row < map.size().rows; ++row) {
    for (int column = 0; column < width; ++column) {
      picture.put(margin + column, row, map.at(indent + column, row));
    }
  }
  return picture;
}

// Joins lines that the dump wrapped, so that the browser can wrap them at the reader's width.
DumpLines unwrapped(const DumpLines& lines) {
  constexpr std::size_t hanging_indent = 8;
  constexpr std::size_t shortest_wrapped = 40;
  DumpLines whole;
  for (const std::string& line : lines) {
    if (line.find_first_not_of(' ') == hanging_indent && !whole.empty() &&
        whole.back().size() >= shortest_wrapped) {
      whole.back() += line.substr(hanging_indent - 1);
    } else {
      whole.push_back(line);
    }
  }
  return whole;
}

}  // namespace

std::vector<DumpSection> dump_sections(std::string_view dump,
                                       const std::optional<protocol::Screen>& map) {
  if (static_cast<std::size_t>(std::ranges::count(dump, '\n')) > most_dump_lines) {
    return {};
  }
  std::vector<DumpSection> sections = divided_at_headings(dump);
  if (sections.size() > most_dump_sections) {
    return {};
  }
  std::set<std::string> anchors;
  for (DumpSection& section : sections) {
    section.anchor = anchor_for_title(section.title);
    while (!anchors.insert(section.anchor).second) {
      section.anchor += "-again";
    }
    const bool is_pictured = map && has_same_characters(section.lines, *map);
    section.is_map = is_pictured || section.title.starts_with("The map");
    if (!section.is_map) {
      section.lines = unwrapped(section.lines);
    }
    const std::size_t indent = remove_common_indent(section.lines);
    if (is_pictured) {
      section.picture = without_margin(*map, static_cast<int>(indent), section.lines);
    }
  }
  return sections;
}

}  // namespace gloam::web
