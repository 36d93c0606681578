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
       .per_node = {{health, 2}, {stamina, 2}, {power, 12}, {mana, 4}, {shield, 2}},
       .description = "Lightning, wards and tricks. Each cast in the dark adds dread."},
      {.id = School::fire,
       .name = "Fire",
       .colour = 208,
       .opposite = School::frost,
       .per_node = {{health, 2}, {stamina, 2}, {power, 13}, {mana, 3}},
       .description = "The most harm for the mana. An open lantern feeds it oil, for more."},
      {.id = School::frost,
       .name = "Frost",
       .colour = 117,
       .opposite = School::fire,
       .per_node = {{health, 2}, {stamina, 2}, {power, 11}, {mana, 3}},
       .description = "Slow, soak, freeze and shatter. It is stronger in the dark."},
      {.id = School::light,
       .name = "Light",
       .colour = 229,
       .opposite = School::body,
       .per_node = {{health, 3}, {stamina, 3}, {power, 11}, {mana, 3}},
       .description = "Healing and sunfire. It is weak unless your lantern is open."},
      {.id = School::martial,
       .name = "Martial",
       .colour = 167,
       .opposite = School::arcane,
       .per_node = {{health, 2}, {stamina, 3}, {attack, 1}, {mana, 1}},
       .description = "Blades, bows and armour, which need light to do their best."},
      {.id = School::body,
       .name = "Body",
       .colour = 114,
       .opposite = School::light,
       .per_node = {{health, 2}, {stamina, 2}, {body_power, 10}, {mana, 1}, {dread, -4}},
       .description = "Pass unheard, strike first or outlast, and grow used to the dark."},
  });
}();

static_assert(is_in_order(school_table));
static_assert(every_row(school_table, [](const SchoolKind& school) {
  return school.opposite != school.id && school_table[index(school.opposite)].opposite == school.id;
}));

}  // namespace

const SchoolKind& about(School school) { return school_table[index(school)]; }

}  // namespace gloam::content
