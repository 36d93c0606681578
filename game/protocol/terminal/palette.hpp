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

Mark mark_for(const Cell& cell, const Palette& palette);

}  // namespace gloam::protocol
