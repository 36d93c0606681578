#include "daemon/terminal/screen_text.hpp"

#include <algorithm>

#include "daemon/base/system/unicode.hpp"
#include "daemon/terminal/wide_cells.hpp"

namespace gloam::daemon {

int write_text(protocol::Screen& screen, int column, int row, std::string_view text,
               protocol::Style style) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
    return screen.write(column, row, text, style);
  }
  for (const auto [character, columns] : letters_of(text)) {
    if (columns == 2) {
      for (const protocol::Cell& half : wide_cells(character, style)) {
        screen.put(column++, row, half);
      }
    } else {
      screen.put(
          column++, row,
          {.ascii = character < 0x80 ? static_cast<char>(character) : ascii_for(character)[0],
           .glyph = character < first_left_half ? static_cast<char16_t>(character) : u'\0',
           .style = style});
    }
  }
  return column;
}

}  // namespace gloam::daemon
