#include "game/content/places/place.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto place_table = std::to_array<PlaceKind>({
    {.id = Place::cellars,
     .name = "Cellars",
     .level = 1,
     .generator = Generator::room_tree,
     .extent = 10,
     .fixture = Terrain::brazier,
     .fixtures = 4,
     .monster_groups = 6,
     .items = 6,
     .shades = {94, 137, 223},
     .feeling = "The trapdoor shuts above you. The air smells of old apples."},
    {.id = Place::warrens,
     .name = "Warrens",
     .level = 2,
     .generator = Generator::caves,
     .extent = 52,
     .fixture = Terrain::glowcaps,
     .fixtures = 7,
     .monster_groups = 7,
     .items = 6,
     .shades = {64, 107, 193},
     .feeling = "Masonry gives way to earth. Something dug these tunnels with its teeth."},
    {.id = Place::mausoleum,
     .name = "Mausoleum",
     .level = 3,
     .generator = Generator::room_tree,
     .extent = 14,
     .fixture = Terrain::cold_brazier,
     .fixtures = 7,
     .monster_groups = 13,
     .items = 6,
     .shades = {67, 110, 195},
     .feeling = "The braziers here went cold before Lastlight had a name."},
    {.id = Place::furnace,
     .name = "Furnace",
     .level = 4,
     .generator = Generator::caves,
     .extent = 64,
     .fixture = Terrain::brazier,
     .fixtures = 6,
     .monster_groups = 9,
     .items = 6,
     .shades = {124, 166, 216},
     .feeling = "Ash drifts upward. The rock is warm under your hand."},
    {.id = Place::hearth,
     .name = "Hearth",
     .level = 5,
     .generator = Generator::room_tree,
     .extent = 11,
     .fixture = Terrain::brazier,
     .fixtures = 6,
     .monster_groups = 10,
     .items = 5,
     .keeper = Monster::keeper,
     .shades = {136, 178, 229},
     .feeling = "A slow hammer rings in the dark. The ember is here, and so is its Keeper."},
});

constexpr auto mode_table = std::to_array<ModeKind>({
    {.id = Mode::sprint,
     .name = "sprint",
     .places = {Place::cellars, Place::warrens, Place::mausoleum, Place::furnace, Place::hearth},
     .growth = {{health, 5}, {stamina, 5}, {attack, 1}, {defence, 1}, {damage, 1}},
     .par_turns = 4000},
});

static_assert(is_in_order(place_table));
static_assert(is_in_order(mode_table));
static_assert(every_row(mode_table, [](const ModeKind& mode) {
  return place_table[index(mode.places[mode.places.size() - 1])].keeper.has_value();
}));

}  // namespace

const PlaceKind& about(Place place) { return place_table[index(place)]; }

const ModeKind& about(Mode mode) { return mode_table[index(mode)]; }

}  // namespace gloam::content
