#include "game/protocol/terminal/palette.hpp"

#include <algorithm>
#include <array>

namespace gloam::protocol {
namespace {

enum BasicColour : Colour {
  basic_black = 0,
  basic_green = 2,
  basic_blue = 4,
  basic_cyan = 6,
  basic_grey = 7,
  basic_dark_grey = 8,
  basic_white = 15,
};

/// A basic colour plus this is its bright form.
constexpr int brightening = 8;

// Greens turn to sky blues, which those who confuse them with reds can see.
Colour without_green(Colour colour) {
  constexpr int cube_start = 16;
  constexpr int cube_end = 232;
  if (colour < cube_start) {
    return colour % brightening == basic_green ? colour - basic_green + basic_cyan : colour;
  }
  const int red = (colour - cube_start) / 36;
  const int green = (colour - cube_start) / 6 % 6;
  const int blue = (colour - cube_start) % 6;
  if (colour >= cube_end || green <= red || green <= blue) {
    return colour;
  }
  const int less_green = (2 * green + 2) / 3;
  return static_cast<Colour>(cube_start + 36 * std::clamp(red, 0, std::max(less_green - 2, 0)) +
                             6 * less_green + green);
}

// Uses the contrast ratio of WCAG. The luminances are those of xterm's colours, in hundredths.
bool is_legible(int foreground, int background) {
  static constexpr std::array luminance{0,  13, 44, 57, 6,  17, 48, 78,
                                        21, 21, 72, 93, 17, 28, 79, 100};
  const auto [low, high] = std::minmax(luminance.at(foreground), luminance.at(background));
  return 2 * (high + 5) >= 5 * (low + 5);
}

// Among sixteen colours a dark tint becomes a full colour, which can make its text unreadable.
int legible_on(int background, int foreground) {
  if (background == basic_black) {
    return foreground == basic_black ? basic_grey : foreground;
  }
  for (const int candidate : {foreground, foreground | brightening, int{basic_white}}) {
    if (is_legible(candidate, background)) {
      return candidate;
    }
  }
  return basic_black;
}

Ink with_fewer_colours(Ink ink, Colours colours) {
  const int background = basic_colour(static_cast<Colour>(ink.background));
  ink.foreground = basic_colour(static_cast<Colour>(ink.foreground));
  if (colours == Colours::none) {
    // Without colour, dark backgrounds are dropped and light ones become reverse video.
    ink.reverse = ink.reverse != (background == basic_grey || background > basic_dark_grey);
  } else {
    ink.background = background % brightening;
    ink.foreground = legible_on(ink.background, ink.foreground);
  }
  if (colours != Colours::sixteen && ink.foreground == basic_dark_grey) {
    // Bold black, the usual dark grey, is invisible on many terminals.
    ink.dim = ink.background == basic_black && !ink.bold;
    ink.foreground = ink.background == basic_grey ? basic_black : basic_grey;
  } else if (colours != Colours::sixteen && ink.foreground > basic_dark_grey) {
    ink.bold = true;
    ink.foreground -= brightening;
  }
  if (colours == Colours::none) {
    ink.foreground = ink.background = Ink::terminal_default;
  }
  return ink;
}

}  // namespace

Palette with_options(Palette terminal, const Fields& options) {
  if (const std::string glyphs = options.text("glyphs"); glyphs == "ascii" || glyphs == "unicode") {
    terminal.has_unicode = glyphs == "unicode";
  }
  const std::string colours = options.text("colours");
  if (colours == "256") {
    terminal.colours = Colours::full;
  } else if (colours == "16") {
    terminal.colours = terminal.colours >= Colours::sixteen ? Colours::sixteen : Colours::eight;
  } else if (colours == "none") {
    terminal.colours = Colours::none;
  }
  if (const std::string grey = options.text("dark_grey"); grey == "blue" || grey == "white") {
    terminal.dark_grey = grey == "blue" ? basic_blue : basic_grey;
  }
  terminal.is_colour_blind = options.text("palette") == "colour_blind";
  return terminal;
}

Ink fitted_ink(Style style, const Palette& palette) {
  if (palette.dark_grey && basic_colour(style.foreground) == basic_dark_grey) {
    style.foreground = *palette.dark_grey;
  }
  if (palette.is_colour_blind) {
    style.foreground = without_green(style.foreground);
    style.background = without_green(style.background);
  }
  const Ink ink = ink_of(style);
  return palette.colours == Colours::full ? ink : with_fewer_colours(ink, palette.colours);
}

}  // namespace gloam::protocol
