#pragma once

#include "game/protocol/terminal/ink.hpp"
#include "game/protocol/terminal/screen.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::protocol {

/// With eight colours, bold stands in for the bright ones.
enum class Colours { none, eight, sixteen, full };

/// What a terminal can show, and how its user wants it.
struct Palette {
  Colours colours = Colours::full;
  bool has_unicode = false;
  /// Shown in place of dark greys.
  std::optional<Colour> dark_grey;
  bool is_colour_blind = false;

  bool operator==(const Palette&) const = default;
};

/// Applies the options `glyphs`, `colours`, `dark_grey` and `palette`, ignoring unknown values.
Palette with_options(Palette terminal, const Fields& options);

/// A cell as one terminal shows it. Blanks that look the same are equal.
struct Mark {
  char32_t character = ' ';
  Ink ink;

  /// Whether only its background shows.
  bool is_blank() const { return character == ' ' && !ink.reverse && !ink.underline; }

  bool operator==(const Mark&) const = default;
};

inline Ink ink_of(Style style) {
  return {.foreground = style.foreground,
          .background = style.background,
          .bold = style.bold,
          .reverse = style.reverse,
          .underline = style.underline};
}

/// Applies the palette's options, and its limit on colours.
Ink fitted_ink(Style style, const Palette& palette);

/// This is inline, since a paint calls it for every changed cell.
inline Mark mark_for(const Cell& cell, const Palette& palette) {
  constexpr int grey = 7;
  const Style style = cell.style;
  const bool is_faithful =
      palette.colours == Colours::full && !palette.dark_grey && !palette.is_colour_blind;
  Mark mark{
      palette.has_unicode && cell.has_own_glyph() ? cell.glyph : static_cast<char16_t>(cell.ascii),
      is_faithful ? ink_of(style) : fitted_ink(style, palette)};
  if (mark.is_blank()) {
    mark.ink = {.foreground = palette.colours == Colours::none ? Ink::terminal_default : grey,
                .background = mark.ink.background};
  }
  return mark;
}

}  // namespace gloam::protocol
