#include "daemon/guests/keeper/parts/glyphs.hpp"

#include <array>
#include <string_view>

namespace gloam::keeper {
namespace {

// Corners cannot become a plus, which in NetHack is a closed door.
char wall_stand_in(char32_t character) {
  return std::u32string_view(U"├┤╠╣").find(character) == std::u32string_view::npos ? '-' : '|';
}

// A stand-in is what the game that draws the character has for the same thing in ASCII. NetHack's
// DECgraphics and IBMgraphics and Crawl's Unicode differ in only two, which their charsets tell
// apart.
char ascii_stand_in(char32_t character, Charset charset, protocol::Style style) {
  static constexpr auto alike = std::to_array<std::pair<std::u32string_view, char>>({
      // NetHack: water, the altar, ladders, and bars, trees and corridors
      {U"◆♦", '}'},
      {U"π", '_'},
      {U"≤⩽", '<'},
      {U"≥⩾", '>'},
      {U"≠≡±▒░▓█", '#'},
      // Crawl: an arch, a statue, a tree, remains, a cloud, a rune, books, an unseen item, a
      // transporter
      {U"∩", '\\'},
      {U"ß", '8'},
      {U"♣♠", '7'},
      {U"†÷", '%'},
      {U"§☼○°", '0'},
      {U"φ", '}'},
      {U"∞", ':'},
      {U"Δ∆", '{'},
      {U"©", '^'},
      // Lines, floors and punctuation
      {U"─━═╌┄⎺⎻⎼⎽–—■", '-'},
      {U"│┃║╎┆", '|'},
      {U"·∙•․⋅…", '.'},
      {U"↑▲∧", '^'},
      {U"↓▼∨", 'v'},
      {U"←◄«", '<'},
      {U"→►»", '>'},
      {U"‘’", '\''},
      {U"“”", '"'},
      {U"\u00a0", ' '},
  });
  const bool is_ibm = charset == Charset::cp437;
  constexpr protocol::Colour brown = 3;
  if (is_ibm && character == U'▒' && style.foreground == brown) {
    return '-';  // Brown is an open door, and grey is a corridor.
  }
  if (character == U'≈') {
    return is_ibm ? '}' : '~';
  }
  if (character == U'⌠') {
    return is_ibm ? '{' : '}';
  }
  for (const auto& [characters, stand_in] : alike) {
    if (characters.find(character) != std::u32string_view::npos) {
      return stand_in;
    }
  }
  const bool is_box_drawing = character >= 0x2500 && character < 0x2580;
  return !is_box_drawing ? '?' : is_ibm ? wall_stand_in(character) : '+';
}

}  // namespace

protocol::Cell cell_for(char32_t character, Charset charset, protocol::Style style) {
  if (character < 0x80) {
    return {.ascii = static_cast<char>(character), .style = style};
  }
  return {.ascii = ascii_stand_in(character, charset, style),
          .glyph = character < 0xd800 ? static_cast<char16_t>(character) : u'\0',
          .style = style};
}

}  // namespace gloam::keeper
