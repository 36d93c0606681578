#include "game/content/creatures/monster.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto monster_table = std::to_array<MonsterKind>({
    {.id = Monster::cave_rat,
     .name = "cave rat",
     .symbol = 'r',
     .colour = 137,
     .level = 1,
     .shares = {.attack = 25, .defence = 20, .damage = 30, .toughness = 25},
     .tactics = {Tactic::flee_when_hurt},
     .group = 3,
     .verb = "bites",
     .description =
         "Comes with its kin, and bolts when hurt. Meet them in a doorway, one at a time."},
    {.id = Monster::soot_bat,
     .name = "soot bat",
     .symbol = 'b',
     .colour = 247,
     .level = 1,
     .shares = {.attack = 30, .defence = 30, .damage = 20, .toughness = 20},
     .traits = {{speed, 50}},
     .tactics = {Tactic::flit},
     .verb = "nips",
     .description = "Darts in, nips and darts away. Wait, and it comes back to your blade."},
    {.id = Monster::goblin_lookout,
     .name = "goblin lookout",
     .symbol = 'g',
     .colour = 107,
     .level = 1,
     .shares = {.attack = 20, .defence = 15, .damage = 30, .toughness = 35},
     .traits = {{hands, 1}, {light, 1}},
     .tactics = {Tactic::call_for_help, Tactic::flee_when_hurt},
     .verb = "stabs",
     .description = "Its shout wakes everything near. Its candle gives it away: veil your lantern "
                    "and reach it first."},
    {.id = Monster::kobold_slinger,
     .name = "kobold slinger",
     .symbol = 'k',
     .colour = 179,
     .level = 2,
     .shares = {.attack = 30, .defence = 15, .damage = 30, .toughness = 25},
     .traits = {{hands, 1}},
     .tactics = {Tactic::keep_distance, Tactic::shoot},
     .verb = "strikes",
     .description =
         "Slings stones from five steps away. Step round a corner and make it come to you."},
    {.id = Monster::lantern_moth,
     .name = "lantern moth",
     .symbol = 'm',
     .colour = 230,
     .level = 2,
     .shares = {.attack = 40, .defence = 25, .damage = 15, .toughness = 20},
     .traits = {{speed, 20}, {snuff, 6}},
     .tactics = {Tactic::seek_light},
     .group = 2,
     .verb = "batters",
     .description =
         "Its wings put a lantern out for a while. It has no interest in you while you are dark."},
    {.id = Monster::pit_adder,
     .name = "pit adder",
     .symbol = 's',
     .colour = 71,
     .level = 2,
     .shares = {.attack = 35, .defence = 20, .damage = 20, .toughness = 25},
     .traits = {{venom, 4}, {speed, -20}, {resist_poison, 100}},
     .verb = "bites",
     .description = "Its bite goes on hurting. It is slower than you, and cannot open a door."},
    {.id = Monster::gloom_hound,
     .name = "gloom hound",
     .symbol = 'h',
     .colour = 103,
     .level = 3,
     .shares = {.attack = 30, .defence = 15, .damage = 30, .toughness = 25},
     .traits = {{speed, 20}, {scent, 30}, {dark_sight, 1}},
     .group = 2,
     .verb = "bites",
     .description = "Hunts in pairs, by scent. Neither the dark nor running will lose it, but a "
                    "shut door will."},
    {.id = Monster::tusker,
     .name = "tusker",
     .symbol = 'q',
     .colour = 173,
     .level = 3,
     .shares = {.attack = 20, .defence = 10, .damage = 35, .toughness = 35},
     .tactics = {Tactic::rush},
     .verb = "gores",
     .description = "Charges over open ground and hits all the harder for it. Deny it the run-up."},
    {.id = Monster::trapdoor_spider,
     .name = "trapdoor spider",
     .symbol = 'S',
     .colour = 140,
     .level = 3,
     .shares = {.attack = 30, .defence = 20, .damage = 28, .toughness = 22},
     .traits = {{snare, 5}, {dark_sight, 1}},
     .tactics = {Tactic::ambush},
     .verb = "bites",
     .description = "Keeps still until you come within two steps. Its silk slows you. You may "
                    "simply go round."},
    {.id = Monster::moss_priest,
     .name = "moss priest",
     .symbol = 'p',
     .colour = 78,
     .level = 4,
     .shares = {.attack = 20, .defence = 25, .damage = 22, .toughness = 33},
     .traits = {{hands, 1}, {resist_poison, 100}},
     .tactics = {Tactic::mend_ally, Tactic::keep_distance},
     .verb = "clubs",
     .description = "Closes the wounds of whatever fights beside it. Kill it first."},
    {.id = Monster::shade,
     .name = "shade",
     .symbol = 'W',
     .colour = 146,
     .level = 4,
     .shares = {.attack = 30, .defence = 20, .damage = 30, .toughness = 20},
     .traits = {{shadowy, 1}, {dark_sight, 1}, {hands, 1}, {fearless, 1}},
     .verb = "chills",
     .description =
         "It can be hurt only in light. Keep your lantern open, or fight beside a brazier."},
    {.id = Monster::cinder_imp,
     .name = "cinder imp",
     .symbol = 'i',
     .colour = 208,
     .level = 4,
     .shares = {.attack = 30, .defence = 25, .damage = 20, .toughness = 25},
     .traits = {{kindle, 2}, {light, 1}, {resist_fire, 100}, {hands, 1}},
     .tactics = {Tactic::flee_when_hurt, Tactic::shoot},
     .damage_type = DamageType::fire,
     .verb = "scorches",
     .description = "Throws coals that set you burning. It glows, so you always see it coming."},
    {.id = Monster::ogre,
     .name = "ogre",
     .symbol = 'O',
     .colour = 167,
     .level = 4,
     .shares = {.attack = 15, .defence = 5, .damage = 35, .toughness = 45},
     .traits = {{speed, -15}, {hands, 1}},
     .tactics = {Tactic::wind_up},
     .verb = "clubs",
     .description = "Raises its club before a crushing blow. Step off the marked spot and it hits "
                    "only stone."},
    {.id = Monster::barrow_knight,
     .name = "barrow knight",
     .symbol = 'K',
     .colour = 153,
     .level = 5,
     .shares = {.attack = 25, .defence = 25, .damage = 22, .toughness = 28},
     .traits = {{shield, 10}, {hands, 1}, {speed, -10}, {fearless, 1}, {resist_poison, 100}},
     .tactics = {Tactic::double_blow},
     .verb = "cuts",
     .description = "Cuts twice in one breath, behind a shield that keeps returning. Finish it "
                    "quickly or walk away."},
    {.id = Monster::keeper,
     .name = "Keeper of the Ember",
     .symbol = '&',
     .colour = 203,
     .level = 7,
     .shares = {.attack = 22, .defence = 16, .damage = 24, .toughness = 38},
     .traits =
         {{health, 70}, {light, 1}, {resist_fire, 100}, {hands, 1}, {fearless, 1}, {dark_sight, 1}},
     .tactics = {Tactic::call_for_help, Tactic::wind_up, Tactic::shoot},
     .group = 0,
     .damage_type = DamageType::fire,
     .verb = "sears",
     .description = "It carries the ember in its ribs. It hurls fire, and its hammer crushes "
                    "whoever stays on the marked spot."},
});

/// One bit for each trait and tactic that a kind has, whatever the amounts.
consteval std::uint64_t habits(const MonsterKind& kind) {
  std::uint64_t bits = 0;
  for (const Grant& trait : kind.traits) {
    bits |= trait.attribute > blow_delay ? std::uint64_t{1} << index(trait.attribute) : 0;
  }
  for (const Tactic tactic : kind.tactics) {
    bits |= std::uint64_t{1} << (count_of<Attribute> + index(tactic));
  }
  return bits;
}

consteval bool kinds_differ_in_more_than_numbers() {
  for (const MonsterKind& one : monster_table) {
    for (const MonsterKind& other : monster_table) {
      if (one.id != other.id && (habits(one) == habits(other) || one.symbol == other.symbol)) {
        return false;
      }
    }
  }
  return true;
}

static_assert(is_in_order(monster_table));
static_assert(kinds_differ_in_more_than_numbers());
static_assert(every_row(monster_table, [](const MonsterKind& kind) {
  const Shares& shares = kind.shares;
  return shares.attack + shares.defence + shares.damage + shares.toughness == 100;
}));

}  // namespace

const MonsterKind& about(Monster monster) { return monster_table[index(monster)]; }

Attributes attributes_at(Monster monster, int level) {
  const MonsterKind& kind = about(monster);
  const int pool = 13 + 12 * level + 2 * level * level;
  const auto bought = [&](int share, int price_percent) { return pool * share / price_percent; };
  Attributes result;
  result.add(attack, bought(kind.shares.attack, 300));
  result.add(defence, bought(kind.shares.defence, 300));
  result.add(damage, 1 + bought(kind.shares.damage, 500));
  result.add(stamina, bought(kind.shares.toughness, 120));
  result.add(health, bought(kind.shares.toughness, 80));
  result.add(kind.traits);
  return result;
}

}  // namespace gloam::content
