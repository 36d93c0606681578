#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::protocol {

struct Size {
  int columns = 80;
  int rows = 24;
  bool operator==(const Size&) const = default;
};

inline constexpr Size standard_size{80, 24};
inline constexpr Size largest_size{500, 200};

/// Returns the size to draw at for a reported size. 0 means unknown, and huge sizes are capped.
Size drawable_size(std::int64_t columns, std::int64_t rows);

/// An index into xterm's palette of 256 colours.
using Colour = std::uint8_t;

/// Returns the one of the first 16 colours that stands in for `colour`. Only black becomes black.
Colour basic_colour(Colour colour);

struct [[gnu::packed]] Style {
  Colour foreground = 7;
  Colour background = 0;
  bool bold = false;
  bool reverse = false;
  bool underline = false;
  bool operator==(const Style&) const = default;
};

/// Packed, so that rows can be compared as bytes.
struct [[gnu::packed]] Cell {
  char ascii = ' ';
  /// Shown in place of `ascii` on a UTF-8 terminal, unless it is 0. It is a character one column
  /// wide, or half of a wide one.
  char16_t glyph = 0;
  Style style;

  /// Whether this is half of a wide character. Only the daemon paints those, and elsewhere the cell
  /// shows as `ascii`.
  bool is_half() const { return glyph >= 0xd800; }
  bool has_own_glyph() const { return glyph != 0 && !is_half(); }
  bool operator==(const Cell& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};
static_assert(std::has_unique_object_representations_v<Cell>);

inline bool are_same(std::span<const Cell> one, std::span<const Cell> other) {
  return one.size() == other.size() && std::memcmp(one.data(), other.data(), one.size_bytes()) == 0;
}

struct Position {
  int column = 0;
  int row = 0;
  bool operator==(const Position&) const = default;
};

/// A grid of cells that can hold no control character. Drawing outside it is clipped.
class Screen {
 public:
  explicit Screen(Size size = standard_size);

  Size size() const { return size_; }
  const Cell& at(int column, int row) const { return cells_[row * size_.columns + column]; }
  std::span<const Cell> cells() const { return cells_; }
  std::span<const Cell> row(int row) const {
    const auto width = static_cast<std::size_t>(size_.columns);
    return cells().subspan(row * width, width);
  }
  std::string row_text(int row) const;

  void clear();
  void put(int column, int row, const Cell& cell) {
    if (column >= 0 && row >= 0 && column < size_.columns && row < size_.rows) {
      Cell& place = cells_[row * size_.columns + column];
      place.ascii = cell.ascii < ' ' || cell.ascii > '~' ? '?' : cell.ascii;
      place.glyph = cell.glyph <= 0xa0 || cell.glyph >= 0xe000 ? u'\0' : cell.glyph;
      place.style = cell.style;
    }
  }
  /// Bytes other than printable ASCII show as '?'. Returns the column after the text.
  int write(int column, int row, std::string_view text, Style style = {});

  /// The cursor is hidden when this is empty.
  std::optional<Position> cursor;

  bool operator==(const Screen&) const = default;

 private:
  Size size_;
  std::vector<Cell> cells_;
};

}  // namespace gloam::protocol
