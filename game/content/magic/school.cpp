#include "game/content/magic/school.hpp"

namespace gloam::content {
namespace {

constexpr auto school_table = [] {
  using enum Attribute;
  return std::to_array<SchoolKind>({
      {.id = School::arcane,
       .name = "Arcane",
       .colour = 141,
       .opposite = School::martial,
       .per_node = {{health, 2}, {stamina, 2}, {power, 8}, {mana, 3}, {shield, 1}},
       .description = "Lightning, a shield of mana, and ways to be somewhere else."},
      {.id = School::fire,
       .name = "Fire",
       .colour = 208,
       .opposite = School::frost,
       .per_node = {{health, 2}, {stamina, 2}, {power, 9}, {mana, 2}},
       .description = "The most harm for the mana. It spreads, and it shows where you are."},
      {.id = School::frost,
       .name = "Frost",
       .colour = 117,
       .opposite = School::fire,
       .per_node = {{health, 2}, {stamina, 2}, {power, 8}, {mana, 2}},
       .description = "Slow them, soak them, freeze them and shatter them."},
      {.id = School::light,
       .name = "Light",
       .colour = 229,
       .opposite = School::body,
       .per_node = {{health, 3}, {stamina, 3}, {power, 8}, {mana, 2}},
       .description = "Healing, sunfire, and the say over what is lit and what is dark."},
      {.id = School::martial,
       .name = "Martial",
       .colour = 167,
       .opposite = School::arcane,
       .per_node = {{health, 2}, {stamina, 3}, {attack, 1}, {mana, 1}},
       .description = "Blades, bows and armour, and feats that cannot miss."},
      {.id = School::body,
       .name = "Body",
       .colour = 114,
       .opposite = School::light,
       .per_node = {{health, 2}, {stamina, 2}, {body_power, 10}, {mana, 1}},
       .description = "Pass unheard and strike first, or outlast whatever finds you."},
  });
}();

static_assert(is_in_order(school_table));
static_assert(every_row(school_table, [](const SchoolKind& school) {
  return school.opposite != school.id && school_table[index(school.opposite)].opposite == school.id;
}));

}  // namespace

const SchoolKind& about(School school) { return school_table[index(school)]; }

}  // namespace gloam::content
