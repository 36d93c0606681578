#include "web-scoreboard/screens/runs.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "daemon/terminal/painter.hpp"
#include "game/protocol/terminal/palette.hpp"
#include "web-scoreboard/screens/colours.hpp"

namespace gloam::web {
namespace {

constexpr int plain_foreground = protocol::Style{}.foreground;
constexpr int plain_background = protocol::Style{}.background;

/// Each width up to this has a class.
constexpr int longest_rule = 40;
constexpr char32_t full_block = 0x2588;

// Every font has Latin-1. Anything else may come from a font of another width.
bool needs_own_box(char32_t character) { return character > 0xff; }

// A row of lines or blocks looks the same however many of them fit in its box.
bool can_share_box(char32_t character) { return character >= 0x2500 && character <= 0x259f; }

bool continues_run(const protocol::Mark& first, int length, const protocol::Mark& next) {
  if (needs_own_box(first.character) || needs_own_box(next.character)) {
    return next == first && can_share_box(first.character) && length < longest_rule;
  }
  return next.ink == first.ink || (next.is_blank() && next.ink.background == first.ink.background);
}

std::string run_classes(const protocol::Mark& first, int length) {
  std::vector<std::string> classes;
  if (first.ink.foreground != plain_foreground) {
    classes.push_back(fmt::format("f{}", first.ink.foreground));
  }
  if (first.ink.background != plain_background) {
    classes.push_back(fmt::format("b{}", first.ink.background));
  }
  if (first.ink.bold) {
    classes.emplace_back("bold");
  }
  if (needs_own_box(first.character)) {
    classes.push_back(fmt::format("w{}", length));
  }
  if (first.character == full_block) {
    classes.emplace_back("solid");
  }
  return fmt::to_string(fmt::join(classes, " "));
}

}  // namespace

std::vector<Run> runs_of(const protocol::Screen& screen, int row) {
  std::vector<Run> runs;
  const int columns = screen.size().columns;
  for (int column = 0; column < columns;) {
    const protocol::Mark first = unreversed_mark(screen.at(column, row));
    std::string text;
    daemon::append_utf8(text, first.character);
    int length = 1;
    for (++column; column < columns; ++column, ++length) {
      const protocol::Mark next = unreversed_mark(screen.at(column, row));
      if (!continues_run(first, length, next)) {
        break;
      }
      daemon::append_utf8(text, next.character);
    }
    runs.push_back({std::move(text), run_classes(first, length)});
  }
  return runs;
}

View screen_view(const protocol::Screen& screen) {
  Views lines;
  for (int row = 0; row < screen.size().rows; ++row) {
    Views runs;
    for (const Run& run : runs_of(screen, row)) {
      runs.push_back({{"text", run.text}, {"classes", run.classes}});
    }
    lines.push_back({{"runs", runs}});
  }
  return {{"columns", screen.size().columns}, {"rows", screen.size().rows}, {"lines", lines}};
}

std::string palette_css() {
  std::string css = fmt::format(
      ".screen{{color:#{:06x};background:#{:06x}}}\n.screen .bold{{font-weight:bold}}\n.screen "
      ".solid{{background:currentColor}}\n",
      rgb_of_colour(plain_foreground), rgb_of_colour(plain_background));
  for (int colour = 0; colour < 256; ++colour) {
    css += fmt::format(".f{0}{{color:#{1:06x}}}.b{0}{{background:#{1:06x}}}\n", colour,
                       rgb_of_colour(colour));
  }
  for (int width = 1; width <= longest_rule; ++width) {
    css += fmt::format(".screen .w{0}{{width:calc({0}*var(--cell))}}\n", width);
  }
  return css;
}

}  // namespace gloam::web
