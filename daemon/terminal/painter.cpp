#include "daemon/terminal/painter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "daemon/terminal/wide_cells.hpp"

namespace gloam::daemon {

using protocol::Ink;

namespace {

// Writing over half a wide character spoils the other half, so such a row is written whole.
std::string whole_row(const protocol::Screen& screen, int row, const Palette& palette,
                      const Ink& plain) {
  std::string bytes = "\x1b[" + std::to_string(row + 1) + "H";
  Ink ink = plain;
  for (auto cells = screen.row(row); !cells.empty();) {
    const protocol::Mark mark = mark_for(cells.front(), palette);
    const std::optional<char32_t> wide = wide_character(cells);
    bytes += change_ink(std::exchange(ink, mark.ink), mark.ink);
    append_utf8(bytes, wide.value_or(mark.character));
    cells = cells.subspan(wide ? 2 : 1);
  }
  return bytes + change_ink(ink, plain);
}

/// Returns the bytes for the changed rows that have or had wide characters. If there are any,
/// `painted` is what the terminal shows after them.
std::string paint_wide_rows(const protocol::Screen& before, const protocol::Screen& after,
                            const Palette& palette, const Ink& plain,
                            std::optional<protocol::Screen>& painted) {
  const auto has_half = [](std::span<const protocol::Cell> cells) {
    return std::ranges::any_of(cells, &protocol::Cell::is_half);
  };
  std::string bytes;
  for (int row = 0; row < after.size().rows && palette.has_unicode; ++row) {
    if (are_same(before.row(row), after.row(row)) ||
        !(has_half(before.row(row)) || has_half(after.row(row)))) {
      continue;
    }
    bytes += whole_row(after, row, palette, plain);
    if (!painted) {
      painted = before;
    }
    for (int column = 0; column < after.size().columns; ++column) {
      painted->put(column, row, after.at(column, row));
    }
  }
  return bytes;
}

}  // namespace

Colours colours_of(std::string_view name) {
  static constexpr auto basic_terminals = std::to_array<std::string_view>(
      {"ansi", "cygwin", "linux", "putty", "rxvt", "screen", "tmux", "xterm"});
  if (name.starts_with("vt1") || name.starts_with("vt2") || name == "dumb" ||
      name.ends_with("-m") || name.ends_with("-mono")) {
    return Colours::none;
  }
  return name.ends_with("-color") || name.ends_with("-16color") ||
                 std::ranges::count(basic_terminals, name) > 0
             ? Colours::eight
             : Colours::full;
}

std::string paint(const protocol::Screen& before, const protocol::Screen& after,
                  const Palette& palette) {
  const protocol::Size size = after.size();
  // Each paint begins and ends with these attributes.
  const Ink plain = mark_for({}, palette).ink;
  if (before.size() != size) {
    return change_ink(std::nullopt, plain) + "\x1b[?25l\x1b[H\x1b[2J" +
           paint(protocol::Screen(size), after, palette);
  }
  std::optional<protocol::Screen> painted;
  std::string bytes = paint_wide_rows(before, after, palette, plain, painted);
  protocol::ScreenWriter writer(palette, plain);
  writer.paint(painted ? *painted : before, after);
  writer.set_ink(plain);
  if (after.cursor && (painted || writer.has_bytes() || before.cursor != after.cursor)) {
    writer.move_to(*after.cursor);
  }
  bytes += writer.take_bytes();
  if (after.cursor.has_value() != before.cursor.has_value()) {
    bytes += after.cursor ? "\x1b[?25h" : "\x1b[?25l";
  }
  return bytes;
}

}  // namespace gloam::daemon
