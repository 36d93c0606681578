#include "game/ui/drawing/figures.hpp"

#include "game/content/story/person.hpp"

namespace gloam::ui {
namespace {

using protocol::Cell;

/// The background is red, unless the hunter's own colour would not show on red.
protocol::Colour hunters_ground(protocol::Colour hunter) {
  constexpr protocol::Colour red = 1;
  return protocol::basic_colour(hunter) % 8 == red ? 236 : 52;
}

}  // namespace

Cell monster_cell(const rules::Sighting& monster) {
  const content::MonsterKind& kind = about(monster.kind);
  if (monster.is_ally) {
    return {kind.symbol, 0, {.foreground = 157, .background = 22}};
  }
  const bool is_hunting = monster.awareness == rules::Awareness::hunting;
  return {kind.symbol,
          0,
          {.foreground = kind.colour,
           .background = is_hunting ? hunters_ground(kind.colour) : protocol::Colour{0},
           .bold = true,
           .reverse = !is_hunting}};
}

Cell companion_cell(const rules::Companion& companion) {
  return {static_cast<char>('1' + companion.seat),
          0,
          {.foreground = 231, .background = 24, .bold = true}};
}

Cell item_cell(const rules::ItemFace& face) {
  const content::CategoryKind& category = about(face.category);
  return {category.symbol, 0, {.foreground = category.colour, .bold = true}};
}

Cell person_cell(content::Person person) {
  return {'@', u'☻', {.foreground = about(person).colour}};
}

Cell player_cell(const rules::View& view) {
  if (view.demon().strength > 0) {
    const content::DemonShape& shape = shape_of(view.demon());
    return {'@', 0, {.foreground = shape.colour, .background = 53, .bold = true}};
  }
  return {'@',
          0,
          {.foreground = protocol::Colour(view.stands_in_light() ? 231 : 153),
           .background = 238,
           .bold = true}};
}

char plain_symbol(const rules::View& view, core::Point cell) {
  const auto terrain = view.terrain(cell);
  if (cell == view.self().at) {
    return '@';
  }
  if (const auto companion = view.companion_at(cell)) {
    return static_cast<char>('1' + companion->seat);
  }
  if (const auto monster = view.monster_at(cell)) {
    return about(monster->kind).symbol;
  }
  if (!terrain) {
    return ' ';
  }
  const auto loot = view.floor().loot_at(cell);
  return loot ? about(loot->category).symbol : about(*terrain).symbol;
}

}  // namespace gloam::ui
