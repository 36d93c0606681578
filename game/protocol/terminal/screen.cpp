#include "game/protocol/terminal/screen.hpp"

#include <algorithm>

namespace gloam::protocol {

Size drawable_size(std::int64_t columns, std::int64_t rows) {
  const auto fit = [](std::int64_t reported, int standard, int largest) {
    return reported <= 0 ? standard : static_cast<int>(std::min<std::int64_t>(reported, largest));
  };
  return {fit(columns, standard_size.columns, largest_size.columns),
          fit(rows, standard_size.rows, largest_size.rows)};
}

Colour basic_colour(Colour colour) {
  constexpr Colour first_of_cube = 16;
  constexpr Colour first_grey = 232;
  constexpr Colour dark_grey = 8;
  constexpr Colour light_grey = 7;
  constexpr Colour white = 15;
  if (colour <= first_of_cube) {
    return colour % first_of_cube;
  }
  if (colour >= first_grey) {
    return colour < 244 ? dark_grey : colour < 253 ? light_grey : white;
  }
  const int red = (colour - first_of_cube) / 36;
  const int green = (colour - first_of_cube) / 6 % 6;
  const int blue = (colour - first_of_cube) % 6;
  const int high = std::max({red, green, blue});
  const int low = std::min({red, green, blue});
  if (high == low) {
    return high < 2 ? dark_grey : high < 5 ? light_grey : white;
  }
  const auto strong = [&](int channel) { return 2 * channel >= high + low ? 1 : 0; };
  return static_cast<Colour>(strong(red) + 2 * strong(green) + 4 * strong(blue) +
                             (high >= 4 ? 8 : 0));
}

Screen::Screen(Size size) : size_(size), cells_(size.columns * size.rows) {}

std::string Screen::row_text(int row) const {
  std::string text;
  for (int column = 0; column < size_.columns; ++column) {
    text += at(column, row).ascii;
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

void Screen::clear() {
  // Copying rows is several times as fast as storing cells.
  const auto first_row = std::span(cells_).first(cells_.empty() ? 0 : size_.columns);
  std::ranges::fill(first_row, Cell{});
  for (auto row = cells_.begin() + std::ssize(first_row); row != cells_.end();) {
    row = std::copy(first_row.begin(), first_row.end(), row);
  }
  cursor.reset();
}

int Screen::write(int column, int row, std::string_view text, Style style) {
  for (const char character : text) {
    put(column++, row, {.ascii = character, .style = style});
  }
  return column;
}

}  // namespace gloam::protocol
