#include "game/protocol/terminal/screen_difference.hpp"

#include "game/protocol/wire/bytes.hpp"

namespace gloam::protocol {
namespace {

void write_cell(Writer& out, const Cell& cell) {
  out.byte(cell.ascii);
  out.number(cell.glyph);
  out.byte(cell.style.foreground);
  out.byte(cell.style.background);
  out.byte((cell.style.bold ? 1 : 0) | (cell.style.reverse ? 2 : 0) |
           (cell.style.underline ? 4 : 0));
}

Cell read_cell(Reader& in) {
  Cell cell;
  cell.ascii = static_cast<char>(in.byte());
  cell.glyph = static_cast<char16_t>(in.number(0xffff));
  cell.style.foreground = in.byte();
  cell.style.background = in.byte();
  const int flags = in.byte();
  cell.style.bold = (flags & 1) != 0;
  cell.style.reverse = (flags & 2) != 0;
  cell.style.underline = (flags & 4) != 0;
  return cell;
}

}  // namespace

std::string encode_difference(const Screen& before, const Screen& after) {
  const Size size = after.size();
  if (before.size() != size) {
    return encode_difference(Screen(size), after);
  }
  Writer out;
  out.number(size.columns);
  out.number(size.rows);
  out.number(after.cursor ? after.cursor->row * size.columns + after.cursor->column + 1 : 0);
  const auto old_cells = before.cells();
  const auto cells = after.cells();
  std::size_t written = 0;
  for (std::size_t start = 0; start < cells.size(); ++start) {
    constexpr std::size_t stride = 16;
    while (start + stride < cells.size() &&
           are_same(cells.subspan(start, stride), old_cells.subspan(start, stride))) {
      start += stride;
    }
    while (start + 1 < cells.size() && cells[start] == old_cells[start]) {
      ++start;
    }
    std::size_t stop = start;
    while (stop < cells.size() && cells[stop] != old_cells[stop]) {
      ++stop;
    }
    if (stop > start) {
      out.number(start - written);
      out.number(stop - start);
      for (; start < stop; ++start) {
        write_cell(out, cells[start]);
      }
      written = stop;
    }
  }
  return out.take();
}

void apply_difference(Screen& screen, std::string_view difference) {
  Reader in(difference);
  const auto bounded = [&](int most) { return static_cast<int>(in.number(most)); };
  const int columns = bounded(largest_size.columns);
  const int rows = bounded(largest_size.rows);
  if (screen.size() != Size{columns, rows}) {
    screen = Screen({columns, rows});
  }
  const int area = columns * rows;
  screen.cursor.reset();
  if (const int cursor = bounded(area) - 1; cursor >= 0) {
    screen.cursor = Position{cursor % columns, cursor / columns};
  }
  for (int index = 0; !in.empty();) {
    index += bounded(area - index);
    for (int count = bounded(area - index); count > 0; --count, ++index) {
      screen.put(index % columns, index / columns, read_cell(in));
    }
  }
}

}  // namespace gloam::protocol
