#include "game/content/drafts/legend.hpp"

#include <array>
#include <utility>

#include "game/content/drafts/words.hpp"

namespace gloam::content {
namespace {

constexpr auto terrain_characters = std::to_array<std::pair<char, Terrain>>(
    {{'#', Terrain::hard_wall},    {'%', Terrain::wall},       {'.', Terrain::floor},
     {'+', Terrain::shut_door},    {'\'', Terrain::open_door}, {'Y', Terrain::brazier},
     {'_', Terrain::cold_brazier}, {'|', Terrain::lamp},       {';', Terrain::glowcaps},
     {'C', Terrain::crystal},      {'E', Terrain::embers},     {'~', Terrain::shallow_water},
     {'W', Terrain::deep_water},   {'{', Terrain::spring},     {'K', Terrain::weeping_wall},
     {'P', Terrain::pent_water},   {'/', Terrain::ice},        {'L', Terrain::lava},
     {'V', Terrain::chasm},        {'=', Terrain::bridge},     {'`', Terrain::grass},
     {'"', Terrain::tall_grass},   {'M', Terrain::moss},       {'R', Terrain::carpet},
     {'X', Terrain::web},          {'Z', Terrain::bones},      {':', Terrain::rubble},
     {'H', Terrain::ash},          {'T', Terrain::tree},       {'S', Terrain::statue},
     {'U', Terrain::tomb},         {'&', Terrain::furniture},  {'A', Terrain::altar},
     {'G', Terrain::gong},         {'B', Terrain::cold_beacon}});

constexpr int prize_levels = 4;
constexpr int most_levels_deeper = 9;

/// Returns what follows `opening` and a space, if the text begins so.
std::optional<std::string_view> after(std::string_view opening, std::string_view text) {
  if (text.size() <= opening.size() || !text.starts_with(opening) || text[opening.size()] != ' ') {
    return std::nullopt;
  }
  return trimmed(text.substr(opening.size()));
}

Terrain terrain_called(std::string_view name) {
  for (const Terrain terrain : all<Terrain>) {
    // These need more than a cell: something to say, or somewhere to lead.
    const bool is_more = terrain == Terrain::resident || terrain == Terrain::inscription ||
                         terrain == Terrain::portal;
    if (!is_more && lower_case(about(terrain).name) == name) {
      return terrain;
    }
  }
  throw std::invalid_argument{"unknown terrain '" + std::string{name} + "'"};
}

DraftSymbol read_subject(const std::string& words) {
  if (words == "monster" || words == "item") {
    return {.piece = words == "item" ? Piece::loot : Piece::monster};
  }
  if (words == "way onward") {
    return {Terrain::stairs_down, Piece::way_onward};
  }
  if (const auto name = after("monster", words)) {
    return {.piece = Piece::monster, .name = identifier_for(*name)};
  }
  if (const auto name = after("item", words)) {
    return {.piece = Piece::loot, .name = identifier_for(*name)};
  }
  if (const auto name = after("person", words)) {
    return {Terrain::resident, Piece::person, 0, identifier_for(*name)};
  }
  if (const auto name = after("lesson", words)) {
    return {Terrain::inscription, Piece::lesson, 0, identifier_for(*name)};
  }
  if (const auto name = after("terrain", words)) {
    return {terrain_called(*name)};
  }
  throw std::invalid_argument{"unknown meaning '" + words +
                              "': begin with monster, item, terrain, person, lesson or way onward"};
}

void read_detail(DraftSymbol& symbol, const std::string& words) {
  const bool has_level = symbol.piece == Piece::monster || symbol.piece == Piece::loot;
  const auto ground = after("on", words);
  if (ground && (has_level || symbol.piece == Piece::way_onward)) {
    symbol.terrain = terrain_called(*ground);
    if (!about(symbol.terrain).is_passable() || about(symbol.terrain).opaque) {
      throw std::invalid_argument{"nothing can be put on " + std::string{*ground}};
    }
  } else if (words == "awake" && symbol.piece == Piece::monster) {
    symbol.awake = true;
  } else if (words.ends_with(" deeper") && has_level) {
    symbol.deeper = number_in(trimmed(words.substr(0, words.rfind(' ')))).value_or(-1);
    if (symbol.deeper < 0 || symbol.deeper > most_levels_deeper) {
      throw std::invalid_argument{"'" + words + "' needs a number from 0 to 9"};
    }
  } else {
    throw std::invalid_argument{"'" + words +
                                "' means nothing here: a monster takes 'awake', and a monster or "
                                "an item '2 deeper' and 'on grass'"};
  }
}

}  // namespace

std::optional<DraftSymbol> standard_symbol(char character) {
  for (const auto& [drawn, terrain] : terrain_characters) {
    if (drawn == character) {
      return DraftSymbol{terrain};
    }
  }
  if (character >= '0' && character <= '9') {
    return DraftSymbol{.piece = Piece::monster, .deeper = character - '0'};
  }
  switch (character) {
    case '-':
      return DraftSymbol{Terrain::hard_wall, Piece::outside};
    case ',':
      return DraftSymbol{.piece = Piece::loot};
    case '!':
      return DraftSymbol{.piece = Piece::loot, .deeper = prize_levels};
    case '$':
      return DraftSymbol{.piece = Piece::loot, .name = "gold"};
    case '^':
      return DraftSymbol{.piece = Piece::trap};
    case '*':
      return DraftSymbol{.piece = Piece::loot_or_trap};
    case '?':
      return DraftSymbol{Terrain::inscription, Piece::lore};
    case '@':
      return DraftSymbol{.piece = Piece::arrival};
    case '<':
      return DraftSymbol{Terrain::stairs_up, Piece::way_back};
    case '>':
      return DraftSymbol{Terrain::stairs_down, Piece::way_onward};
    default:
      return std::nullopt;
  }
}

DraftSymbol read_meaning(std::string_view text) {
  const std::vector<std::string> parts = pieces_of(lower_case(text), ',');
  DraftSymbol symbol = read_subject(parts[0]);
  for (std::size_t part = 1; part < parts.size(); ++part) {
    read_detail(symbol, parts[part]);
  }
  return symbol;
}

}  // namespace gloam::content
