#include "game/content/items/make_up.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto curse_table = std::to_array<CurseKind>({
    {.id = Curse::none, .name = "none"},
    {.id = Curse::bells,
     .name = "bells",
     .drawback = {{noise, 5}},
     .gift = {{defence, 2}},
     .description = "It rings at every step. Nothing will sleep through you."},
    {.id = Curse::hunger,
     .name = "hunger",
     .drawback = {{appetite, 120}},
     .gift = {{regeneration, 1}},
     .description = "It mends you with your own meals. Do not linger."},
    {.id = Curse::murk,
     .name = "murk",
     .drawback = {{light, -3}},
     .gift = {{dark_sight, 1}},
     .description = "It drinks your light, and teaches you to do without."},
    {.id = Curse::lead,
     .name = "lead",
     .drawback = {{speed, -15}},
     .gift = {{resist_physical, 15}},
     .description = "You will not outrun anything, so you had better outlast it."},
    {.id = Curse::rashness,
     .name = "rashness",
     .drawback = {{defence, -4}},
     .gift = {{damage, 2}},
     .description = "It drags you into every blow, yours and theirs."},
    {.id = Curse::tinder,
     .name = "tinder",
     .drawback = {{resist_fire, -60}},
     .gift = {{fire_brand, 1}, {fire_power, 25}},
     .description = "It longs to burn, and does not mind with whom."},
    {.id = Curse::salt,
     .name = "salt",
     .drawback = {{thirst, 200}},
     .gift = {{resist_poison, 50}},
     .description = "Your flask empties fast. Keep near water."},
    {.id = Curse::stammering,
     .name = "stammering",
     .drawback = {{hindrance, 50}},
     .gift = {{resist_lightning, 30}, {resist_drain, 30}},
     .description = "Magic goes astray near it, yours most of all."},
    {.id = Curse::waking,
     .name = "waking",
     .drawback = {{recovery, -70}},
     .gift = {{leech, 20}},
     .description = "You cannot rest, and must take your breath from others."},
    {.id = Curse::glass,
     .name = "glass",
     .drawback = {{resist_physical, -30}},
     .gift = {{speed, 15}},
     .description = "You are quick, and you break."},
});

static_assert(is_in_order(curse_table));
static_assert(every_row(curse_table, [](const CurseKind& kind) {
  return kind.id == Curse::none || (!kind.drawback.empty() && !kind.description.empty());
}));

}  // namespace

const CurseKind& about(Curse curse) { return curse_table[index(curse)]; }

}  // namespace gloam::content
