#include "daemon/keeper/parts/glyphs.hpp"

#include <array>
#include <string_view>

namespace gloam::keeper {
namespace {

// DEC's graphics, and what Crawl and Angband draw in a UTF-8 locale.
char ascii_stand_in(char32_t character) {
  static constexpr auto alike = std::to_array<std::pair<std::u32string_view, char>>({
      {U"─━═╌┄⎺⎻⎼⎽–—", '-'}, {U"│┃║╎┆", '|'}, {U"·∙•․⋅…", '.'}, {U"▒░▓█■▮≡±", '#'}, {U"≈∼", '~'},
      {U"♣♠¶", '7'},         {U"∩", '\\'},    {U"⌠ß", '}'},     {U"§☼○°¤×◆♦", '*'}, {U"†÷", '%'},
      {U"φ∞", '"'},          {U"Δ∆↑▲∧", '^'}, {U"↓▼∨", 'v'},    {U"←◄≤«", '<'},     {U"→►≥»", '>'},
      {U"‘’", '\''},         {U"“”", '"'},    {U"\u00a0", ' '}, {U"£¢", '$'},
  });
  for (const auto& [characters, stand_in] : alike) {
    if (characters.find(character) != std::u32string_view::npos) {
      return stand_in;
    }
  }
  const bool is_box_drawing = character >= 0x2500 && character < 0x2580;
  return is_box_drawing ? '+' : '?';
}

}  // namespace

protocol::Cell cell_for(char32_t character, int width, protocol::Style style) {
  if (character < 0x80) {
    return {.ascii = static_cast<char>(character), .style = style};
  }
  return {.ascii = ascii_stand_in(character),
          .glyph = width == 1 && character < 0xd800 ? static_cast<char16_t>(character) : u'\0',
          .style = style};
}

}  // namespace gloam::keeper
