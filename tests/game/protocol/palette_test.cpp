#include "game/protocol/terminal/palette.hpp"

#include <catch2/catch.hpp>

#include <set>

namespace gloam::protocol {
namespace {

Ink ink_under(const Fields& options, Style style, Colours colours = Colours::full) {
  return mark_for({'x', 0, style}, with_options({colours}, options)).ink;
}

}  // namespace

TEST_CASE("options override what a terminal says of itself") {
  const Palette plain{Colours::eight, false};
  CHECK(with_options(plain, {}) == plain);
  CHECK(with_options(plain, {{"glyphs", "auto"}, {"colours", "9"}, {"dark_grey", "grey"}}) ==
        plain);
  CHECK(with_options(plain, {{"glyphs", "unicode"}, {"colours", "256"}}) ==
        Palette{Colours::full, true});
  CHECK(with_options({Colours::full, true}, {{"glyphs", "ascii"}, {"colours", "16"}}) ==
        Palette{Colours::sixteen, false});
  CHECK(ink_under({{"colours", "none"}}, {.foreground = 0, .background = 17}) == Ink{});
  CHECK(ink_under({{"colours", "none"}}, {.foreground = 0, .background = 250}).reverse);
  CHECK(ink_under({{"dark_grey", "blue"}}, {.foreground = 240}).foreground == 4);
  CHECK(ink_under({{"dark_grey", "white"}}, {.foreground = 8}).foreground == 7);
  CHECK(ink_under({{"dark_grey", "blue"}}, {.foreground = 250}).foreground == 250);
}

TEST_CASE("the palette for colour blindness has no green and keeps greens apart from reds") {
  const Fields options{{"palette", "colour_blind"}};
  for (int number = 0; number < 256; ++number) {
    const auto colour = static_cast<Colour>(number);
    const Ink ink = ink_under(options, {colour, colour});
    CAPTURE(number);
    CHECK(ink.background == ink.foreground);
    const int hue = basic_colour(static_cast<Colour>(ink.foreground)) % 8;
    CHECK(hue != 2);
    CHECK((hue == 1) == (basic_colour(colour) % 8 == 1));
  }
}

TEST_CASE("with few colours no background hides its text") {
  const Colours colours = GENERATE(Colours::eight, Colours::sixteen);
  // Each pair is a foreground and a background.
  const std::set<std::pair<int, int>> murky{{1, 4},  {4, 1},  {5, 1}, {1, 5}, {8, 4},
                                            {8, 1},  {0, 4},  {2, 6}, {6, 2}, {7, 3},
                                            {11, 3}, {12, 4}, {9, 1}};
  int faults = 0;
  for (int foreground = 0; foreground < 256; ++foreground) {
    for (int background = 0; background < 256; ++background) {
      const Ink ink = ink_under(
          {}, {static_cast<Colour>(foreground), static_cast<Colour>(background)}, colours);
      const int shown = ink.foreground + (ink.bold ? 8 : 0);
      faults += shown == ink.background || murky.contains({shown, ink.background}) ? 1 : 0;
    }
  }
  CHECK(faults == 0);
  CHECK(ink_under({}, {.foreground = 27, .background = 17}, colours).background == 4);
}

TEST_CASE("a change of ink says only what changes") {
  const Ink lit{.foreground = 180, .background = 0};
  CHECK(change_ink(lit, lit).empty());
  CHECK(change_ink(lit, {.foreground = 9, .background = 0, .bold = true}) == "\x1b[1;91m");
  CHECK(change_ink(Ink{180, 0, true}, lit) == "\x1b[22m");
  CHECK(change_ink(std::nullopt, lit) == "\x1b[0;38;5;180;40m");
  CHECK(change_ink(Ink{.bold = true, .reverse = true}, {.bold = true}) == "\x1b[0;1m");
}

}  // namespace gloam::protocol
