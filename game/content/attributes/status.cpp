#include "game/content/attributes/status.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto status_table = std::to_array<StatusKind>({
    {.id = Status::hasted, .name = "hasted", .colour = 87, .grants = {{speed, 60}}},
    {.id = Status::mighty, .name = "mighty", .colour = 215, .grants = {{damage, 3}, {attack, 2}}},
    {.id = Status::warded, .name = "warded", .colour = 111, .grants = {{shield, 35}}},
    {.id = Status::slowed,
     .name = "slowed",
     .colour = 180,
     .harmful = true,
     .grants = {{speed, -30}},
     .left_by = snare},
    {.id = Status::poisoned,
     .name = "poisoned",
     .colour = 112,
     .harmful = true,
     .damage_each_turn = 2,
     .damage_type = DamageType::poison,
     .left_by = venom},
    {.id = Status::burning,
     .name = "burning",
     .colour = 202,
     .harmful = true,
     .grants = {{light, 1}},
     .damage_each_turn = 2,
     .damage_type = DamageType::fire,
     .left_by = kindle},
    {.id = Status::afraid,
     .name = "afraid",
     .colour = 183,
     .harmful = true,
     .grants = {{defence, -2}}},
    {.id = Status::doused,
     .name = "doused",
     .colour = 103,
     .harmful = true,
     .grants = {{light, -20}},
     .left_by = snuff},
});

static_assert(is_in_order(status_table));

}  // namespace

const StatusKind& about(Status status) { return status_table[index(status)]; }

}  // namespace gloam::content
