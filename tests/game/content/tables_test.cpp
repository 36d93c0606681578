#include <catch2/catch.hpp>

#include <algorithm>
#include <set>

#include "game/content/creatures/background.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/content/magic/spell.hpp"
#include "game/content/places/mode.hpp"
#include "game/content/places/place.hpp"

namespace gloam::content {
namespace {

template <typename Check>
int count_kinds(Check check) {
  return static_cast<int>(std::count_if(all<Monster>.begin(), all<Monster>.end(),
                                        [&](Monster kind) { return check(about(kind)); }));
}

bool has_trait(const MonsterKind& kind, Attribute trait) {
  return std::any_of(kind.traits.begin(), kind.traits.end(),
                     [&](const Grant& grant) { return grant.attribute == trait; });
}

int ordinary_kinds_near(Place place, int depth, int spread) {
  return count_kinds([&](const MonsterKind& kind) {
    return !kind.unique && kind.haunts.contains(place) && std::abs(kind.level - depth) <= spread;
  });
}

/// The brightest of red, green and blue, out of 255, for a colour beyond the first sixteen.
int brightest_channel(Colour colour) {
  if (colour >= 232) {
    return 8 + 10 * (colour - 232);
  }
  const int cube = colour - 16;
  return 55 + 40 * std::max({cube / 36, cube / 6 % 6, cube % 6});
}

TEST_CASE("every kind of monster scales with its level") {
  for (const Monster kind : all<Monster>) {
    CAPTURE(about(kind).name);
    for (const Attribute attribute : {Attribute::attack, Attribute::damage, Attribute::health}) {
      CHECK(attributes_at(kind, 1)[attribute] > 0);
      CHECK(attributes_at(kind, 5)[attribute] > attributes_at(kind, 1)[attribute]);
    }
  }
}

TEST_CASE("the bestiary is full and no two kinds share a name or a description") {
  CHECK(count_kinds([](const MonsterKind& kind) { return !kind.unique && !kind.haunts.empty(); }) >=
        122);
  CHECK(count_kinds([](const MonsterKind& kind) { return kind.unique; }) >= 16);
  std::set<std::string_view> words;
  for (const Monster kind : all<Monster>) {
    CAPTURE(about(kind).name);
    CHECK(words.insert(about(kind).name).second);
    CHECK(words.insert(about(kind).description).second);
  }
}

TEST_CASE("every monster can be read on black") {
  for (const Monster kind : all<Monster>) {
    CAPTURE(about(kind).name);
    REQUIRE(about(kind).colour >= 16);
    CHECK(brightest_channel(about(kind).colour) >= 128);
  }
}

TEST_CASE("each branch has a cast at each of its depths and a unique of its own") {
  int floors = 0;
  for (const auto& stage : about(Mode::descent).stages) {
    for (const Place place : stage.places) {
      if (about(place).role != Role::branch) {
        continue;
      }
      ++floors;
      CAPTURE(about(place).name, stage.depth);
      CHECK(ordinary_kinds_near(place, stage.depth, 0) >= 2);
      CHECK(ordinary_kinds_near(place, stage.depth, 1) >= 5);
      CHECK(ordinary_kinds_near(place, stage.depth, 3) >= 12);
      CHECK(count_kinds([&](const MonsterKind& kind) {
              return kind.unique && kind.haunts.contains(place);
            }) >= 1);
    }
  }
  CHECK(floors == 38);
}

TEST_CASE("the places off the branches are haunted at every depth where they are found") {
  const auto [place, first, last] =
      GENERATE(table<Place, int, int>({{Place::hearth, 20, 20},
                                       {Place::ascent, 5, 15},
                                       {Place::smugglers_den, 2, 8},
                                       {Place::ice_grotto, 6, 14},
                                       {Place::glass_library, 11, 19}}));
  for (int depth = first; depth <= last; ++depth) {
    INFO(about(place).name << " at depth " << depth);
    CHECK(ordinary_kinds_near(place, depth, 3) >= (depth == first ? 1 : 2));
  }
}

TEST_CASE("every unique but the Keeper has a floor to live on") {
  const auto& stages = about(Mode::descent).stages;
  for (const Monster id : all<Monster>) {
    const MonsterKind& kind = about(id);
    if (!kind.unique || id == Monster::keeper) {
      continue;
    }
    CAPTURE(kind.name);
    REQUIRE_FALSE(kind.haunts.empty());
    CHECK(std::any_of(stages.begin(), stages.end(), [&](const auto& stage) {
      return stage.depth == kind.level && stage.places.contains(kind.haunts[0]);
    }));
  }
}

TEST_CASE("every kind without a haunt is summoned or placed by name") {
  std::set<Monster> met{Monster::keeper, Monster::shieldbearer, Monster::fen_archer};
  for (const Spell spell : all<Spell>) {
    for (const Effect& effect : about(spell).working.effects) {
      if (effect.deed == Deed::summon) {
        met.insert(effect.monster);
        // What is summoned must not summon, or a floor would fill.
        CHECK(about(effect.monster).spells.empty());
      }
    }
  }
  for (const Monster kind : all<Monster>) {
    CAPTURE(about(kind).name);
    CHECK((!about(kind).haunts.empty() || met.contains(kind)));
  }
}

TEST_CASE("every tactic and every trait that a monster can use is used") {
  for (const Tactic tactic : all<Tactic>) {
    CAPTURE(about(tactic).name);
    CHECK(count_kinds([&](const MonsterKind& kind) { return kind.tactics.contains(tactic); }) > 0);
  }
  for (const Attribute trait : all<Attribute>) {
    const bool for_the_player = trait < Attribute::light || trait >= Attribute::heavy_weapons ||
                                (trait >= Attribute::slay_beast && trait <= Attribute::slay_idea) ||
                                trait == Attribute::backstab || trait == Attribute::foresight;
    CAPTURE(index(trait));
    CHECK((for_the_player ||
           count_kinds([&](const MonsterKind& kind) { return has_trait(kind, trait); }) > 0));
  }
}

TEST_CASE("only a few deep and slow kinds change the character for good") {
  int kinds = 0;
  for (const Monster id : all<Monster>) {
    if (has_trait(about(id), Attribute::scramble) || has_trait(about(id), Attribute::transmute)) {
      ++kinds;
      CAPTURE(about(id).name);
      CHECK(about(id).level >= 17);
      CHECK(attributes_at(id, about(id).level)[Attribute::speed] < 0);
    }
  }
  CHECK(kinds <= 3);
}

TEST_CASE(
    "nothing at home on the first two depths casts or kills a naked character in four blows") {
  Attributes naked;
  naked.add(base_grants);
  for (const Monster id : all<Monster>) {
    if (const MonsterKind& kind = about(id); kind.level <= 2) {
      CAPTURE(kind.name);
      const int best_blow = 3 * attributes_at(id, kind.level)[Attribute::damage];
      CHECK(4 * best_blow < naked[Attribute::health] + naked[Attribute::stamina]);
      CHECK(kind.spells.empty());
      CHECK_FALSE(kind.unique);
    }
  }
}

}  // namespace

}  // namespace gloam::content
