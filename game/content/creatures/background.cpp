#include "game/content/creatures/background.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto background_table = std::to_array<BackgroundKind>({
    {.id = Background::watchman,
     .name = "Watchman",
     .how_it_plays = "Stands in the doorway and outlasts them.",
     .grants = {{health, 38}, {stamina, 24}, {attack, 2}, {defence, 2}, {damage, 1}, {light, 5}},
     .kit = {Item::sword, Item::jerkin, Item::healing}},
    {.id = Background::lamplighter,
     .name = "Lamplighter",
     .how_it_plays = "Sees far, strikes first, and is shielded by light.",
     .grants = {{health, 34}, {stamina, 22}, {attack, 3}, {defence, 2}, {damage, 1}, {light, 6}},
     .kit = {Item::spear, Item::ward_charm, Item::sunburst}},
    {.id = Background::poacher,
     .name = "Poacher",
     .how_it_plays = "Veils the lantern and kills what has not noticed.",
     .grants = {{health, 30}, {stamina, 22}, {attack, 2}, {defence, 2}, {damage, 1}, {light, 5}},
     .kit = {Item::dagger, Item::cloak, Item::slumber, Item::escape}},
});

static_assert(is_in_order(background_table));

}  // namespace

const BackgroundKind& about(Background background) { return background_table[index(background)]; }

}  // namespace gloam::content
