#include "game/content/creatures/monster.hpp"

#include "game/content/creatures/kinds/cellars.hpp"
#include "game/content/creatures/kinds/delves.hpp"
#include "game/content/creatures/kinds/dreaming_house.hpp"
#include "game/content/creatures/kinds/drowned_halls.hpp"
#include "game/content/creatures/kinds/furnace.hpp"
#include "game/content/creatures/kinds/mausoleum.hpp"
#include "game/content/creatures/kinds/mines.hpp"
#include "game/content/creatures/kinds/staples.hpp"
#include "game/content/creatures/kinds/summoned.hpp"
#include "game/content/creatures/kinds/sunken_wood.hpp"
#include "game/content/creatures/kinds/uniques.hpp"
#include "game/content/creatures/kinds/unlit.hpp"
#include "game/content/creatures/kinds/warrens.hpp"
#include "game/content/creatures/kinds/way_out.hpp"
#include "game/content/creatures/kinds/web.hpp"
#include "game/content/magic/joined.hpp"

namespace gloam::content {
namespace {

constexpr auto monster_table =
    joined(bestiary::staples, bestiary::summoned, bestiary::cellars, bestiary::warrens,
           bestiary::mines, bestiary::sunken_wood, bestiary::mausoleum, bestiary::web,
           bestiary::furnace, bestiary::drowned_halls, bestiary::dreaming_house, bestiary::unlit,
           bestiary::way_out, bestiary::delves, bestiary::uniques);

/// What a kind does, whatever the amounts: a bit for each trait, tactic and spell.
struct Habits {
  std::uint64_t traits = 0;
  std::uint64_t tactics = 0;
  std::array<std::uint64_t, 2> spells{};
  std::optional<Terrain> trail;
  std::optional<Spell> last_act;

  constexpr bool operator==(const Habits& other) const = default;
};

constexpr Habits habits_of(const MonsterKind& kind) {
  constexpr std::uint64_t bit = 1;
  Habits habits{.trail = kind.trail, .last_act = kind.last_act};
  for (const Grant& trait : kind.traits) {
    if (trait.attribute >= Attribute::light) {
      habits.traits |= bit << (index(trait.attribute) - index(Attribute::light));
    }
  }
  for (const Tactic tactic : kind.tactics) {
    habits.tactics |= bit << index(tactic);
  }
  for (const Spell spell : kind.spells) {
    habits.spells[index(spell) / 64] |= bit << (index(spell) % 64);
  }
  return habits;
}

/// How a kind is drawn, and a bit for each place where it is met.
struct Likeness {
  char symbol = 0;
  Colour colour = 0;
  std::uint64_t haunts = 0;

  constexpr bool operator==(const Likeness& other) const {
    return symbol == other.symbol && colour == other.colour && (haunts & other.haunts) != 0;
  }
};

constexpr Likeness likeness_of(const MonsterKind& kind) {
  Likeness likeness{.symbol = kind.symbol, .colour = kind.colour};
  for (const Place place : kind.haunts) {
    likeness.haunts |= std::uint64_t{1} << index(place);
  }
  return likeness;
}

/// Returns the first kind that matches an earlier one, so that a failed check names it. Returns
/// `count` if there is none.
template <typename Key>
consteval Monster first_repeat(Key (*key_of)(const MonsterKind&)) {
  std::array<Key, monster_table.size()> keys{};
  Key* next = keys.data();
  for (const MonsterKind& kind : monster_table) {
    *next = key_of(kind);
    for (const Key* earlier = keys.data(); earlier != next; ++earlier) {
      if (*earlier == *next) {
        return kind.id;
      }
    }
    ++next;
  }
  return Monster::count;
}

constexpr bool has_water_if_it_needs_it(const MonsterKind& kind) {
  bool needs_water = false;
  for (const Grant& trait : kind.traits) {
    needs_water = needs_water || trait.attribute == Attribute::aquatic;
  }
  bool has_water = true;
  for (const Place place : kind.haunts) {
    has_water = has_water && (place == Place::sunken_wood || place == Place::drowned_halls);
  }
  return !needs_water || has_water;
}

static_assert(is_in_order(monster_table));
static_assert(monster_table.size() < 250);
static_assert(first_repeat(habits_of) == Monster::count, "two kinds differ in numbers alone");
static_assert(first_repeat(likeness_of) == Monster::count, "two neighbours look the same");
static_assert(every_row(monster_table, has_water_if_it_needs_it));
static_assert(every_row(monster_table, [](const MonsterKind& kind) {
  const Shares& shares = kind.shares;
  return shares.attack + shares.defence + shares.damage + shares.toughness == 100;
}));
static_assert(every_row(monster_table, [](const MonsterKind& kind) {
  return kind.tactics.contains(Tactic::cast) != kind.spells.empty();
}));
static_assert(every_row(monster_table, [](const MonsterKind& kind) {
  return kind.name.size() <= 20 && !kind.verb.empty() && !kind.description.empty() &&
         kind.description.size() <= 150;
}));
static_assert(every_row(monster_table, [](const MonsterKind& kind) {
  return (kind.symbol >= 'a' && kind.symbol <= 'z') || (kind.symbol >= 'A' && kind.symbol <= 'Z') ||
         (kind.symbol == '&' && kind.family == Family::demon);
}));

}  // namespace

const MonsterKind& about(Monster monster) { return monster_table[index(monster)]; }

}  // namespace gloam::content
