#include "game/content/places/terrain.hpp"

#include <array>

namespace gloam::content {
namespace {

constexpr auto terrain_table = std::to_array<TerrainKind>({
    {.id = Terrain::wall, .name = "wall", .symbol = '#', .opaque = true},
    {.id = Terrain::floor, .name = "floor", .symbol = '.', .glyph = u'\u00b7', .passable = true},
    {.id = Terrain::shut_door,
     .name = "shut door",
     .symbol = '+',
     .colour = 172,
     .passable = true,
     .opaque = true,
     .description = "Walk into it to open it. Beasts cannot."},
    {.id = Terrain::open_door,
     .name = "open door",
     .symbol = '\'',
     .colour = 172,
     .passable = true,
     .description = "Stand beside it and press c to shut it."},
    {.id = Terrain::stairs_up,
     .name = "stairs up",
     .symbol = '<',
     .colour = 231,
     .passable = true,
     .description = "Press < to climb. Enemies beside you get a parting blow."},
    {.id = Terrain::stairs_down,
     .name = "stairs down",
     .symbol = '>',
     .colour = 231,
     .passable = true,
     .description = "Press > to descend. A new depth makes you stronger and heals you in part."},
    {.id = Terrain::brazier,
     .name = "brazier",
     .symbol = '^',
     .glyph = u'\u03a8',
     .colour = 214,
     .light_radius = 4,
     .description = "Whoever stands in its light is seen from afar."},
    {.id = Terrain::cold_brazier,
     .name = "cold brazier",
     .symbol = '_',
     .glyph = u'\u03c8',
     .colour = 246,
     .description = "Walk into it with an open lantern to light it."},
    {.id = Terrain::glowcaps,
     .name = "glowcaps",
     .symbol = ';',
     .colour = 80,
     .passable = true,
     .light_radius = 2,
     .description = "Mushrooms that shed a little light."},
});

static_assert(is_in_order(terrain_table));

}  // namespace

const TerrainKind& about(Terrain terrain) { return terrain_table[index(terrain)]; }

}  // namespace gloam::content
