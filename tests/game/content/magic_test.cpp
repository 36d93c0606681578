#include <catch2/catch.hpp>

#include <algorithm>
#include <set>

#include "game/content/creatures/background.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/content/magic/demon.hpp"
#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"

namespace gloam::content {
namespace {

std::set<Spell> taught_spells() {
  std::set<Spell> spells;
  for (const Skill skill : all<Skill>) {
    if (about(skill).teaches) {
      spells.insert(*about(skill).teaches);
    }
  }
  return spells;
}

std::set<Spell> monsters_spells() {
  std::set<Spell> spells;
  for (const Monster kind : all<Monster>) {
    spells.insert(about(kind).spells.begin(), about(kind).spells.end());
    if (about(kind).last_act) {
      spells.insert(*about(kind).last_act);
    }
  }
  return spells;
}

std::vector<Demon> a_brood() {
  core::Stream rolls(core::Secret{}, "brood");
  std::vector<Demon> brood(300);
  for (Demon& demon : brood) {
    demon = make_demon(rolls, 3);
  }
  return brood;
}

void add_whole_tree(Attributes& sum, School school) {
  for (const Skill skill : all<Skill>) {
    if (about(skill).school == school) {
      sum.add(about(skill).grants);
      sum.add(about(school).per_node);
    }
  }
}

TEST_CASE("all seventeen nodes of each tree can be reached from its top") {
  std::set<Skill> owned;
  for (int round = 0; round < tree_rows; ++round) {
    for (const Skill skill : all<Skill>) {
      const auto& needs = about(skill).needs;
      if (needs.empty() || std::any_of(needs.begin(), needs.end(),
                                       [&](Skill need) { return owned.contains(need); })) {
        owned.insert(skill);
      }
    }
  }
  for (const School school : all<School>) {
    CAPTURE(about(school).name);
    CHECK(std::count_if(owned.begin(), owned.end(),
                        [&](Skill skill) { return about(skill).school == school; }) == 17);
  }
}

TEST_CASE("a node deals only in spells of its own school and is never bought for nothing") {
  for (const Skill skill : all<Skill>) {
    const SkillKind& node = about(skill);
    CAPTURE(node.name);
    if (node.teaches) {
      CHECK(about(*node.teaches).school == node.school);
    }
    if (node.improves) {
      const SpellKind& spell = about(node.improves->spell);
      CHECK(spell.school == node.school);
      const bool surely_known = node.needs.size() == 1 && about(node.needs[0]).teaches == spell.id;
      CHECK((surely_known || !node.grants.empty()));
    }
  }
}

TEST_CASE("a spell with all its improvements still costs mana and stays on the screen") {
  for (const Spell spell : taught_spells()) {
    int cost = about(spell).cost;
    int added_range = 0;
    for (const Skill skill : all<Skill>) {
      if (const auto& improves = about(skill).improves; improves && improves->spell == spell) {
        cost -= improves->saving;
        added_range += improves->range;
      }
    }
    CAPTURE(about(spell).name);
    CHECK(cost > 0);
    CHECK(about(spell).working.range + added_range <= longest_range);
  }
}

TEST_CASE("any two whole trees make a character who can hit and dodge at the bottom") {
  for (const School one : all<School>) {
    for (const School other : all<School>) {
      if (one < other) {
        Attributes sum;
        sum.add(base_grants);
        add_whole_tree(sum, one);
        add_whole_tree(sum, other);
        CAPTURE(about(one).name, about(other).name);
        CHECK(sum[Attribute::attack] >= 10);
        CHECK(sum[Attribute::defence] >= 8);
        CHECK(sum[Attribute::health] + sum[Attribute::stamina] >= 170);
      }
    }
  }
}

TEST_CASE("the player's spells are many and come in every shape") {
  const std::set<Spell> spells = taught_spells();
  CHECK(spells.size() >= 48);
  CHECK(std::count_if(spells.begin(), spells.end(),
                      [](Spell spell) { return about(spell).is_sustained(); }) >= 8);
  for (const Shape shape : all<Shape>) {
    CAPTURE(index(shape));
    CHECK(std::any_of(spells.begin(), spells.end(), [&](Spell spell) {
      return !about(spell).is_sustained() && about(spell).working.shape == shape;
    }));
  }
}

TEST_CASE("every spell is taught or lent or cast") {
  std::set<Spell> used = taught_spells();
  used.merge(monsters_spells());
  for (const Demon& demon : a_brood()) {
    used.insert(shape_of(demon).spell);
  }
  for (const Spell spell : all<Spell>) {
    CAPTURE(about(spell).name);
    CHECK(used.contains(spell));
  }
}

TEST_CASE("no monster casts from off the screen and no last act needs aiming") {
  for (const Spell spell : monsters_spells()) {
    CAPTURE(about(spell).name);
    CHECK(about(spell).working.range <= monster_range);
    CHECK_FALSE(about(spell).is_sustained());
  }
  for (const Monster kind : all<Monster>) {
    if (const auto& act = about(kind).last_act) {
      CAPTURE(about(kind).name);
      CHECK_FALSE(is_aimed(about(*act).working.shape));
    }
  }
}

TEST_CASE("spells cover the ground only with what can be walked on") {
  for (const Spell spell : all<Spell>) {
    for (const Effect& effect : about(spell).working.effects) {
      CAPTURE(about(spell).name);
      CHECK((effect.deed != Deed::cover || about(effect.terrain).is_passable()));
    }
  }
}

TEST_CASE("the Weaver's brood vary and each has two different powers") {
  std::set<std::string> names;
  std::set<std::string_view> shapes;
  std::set<int> powers;
  std::set<Appetite> appetites;
  for (const Demon& demon : a_brood()) {
    names.insert(name_of(demon));
    shapes.insert(shape_of(demon).name);
    powers.insert(demon.powers.begin(), demon.powers.end());
    appetites.insert(demon.appetite);
    CHECK(demon.powers[0] != demon.powers[1]);
  }
  CHECK(names.size() > 250);
  CHECK(shapes.size() == 8);
  CHECK(powers.size() == 16);
  CHECK(appetites.size() == count_of<Appetite>);
}

TEST_CASE("a stronger demon gives more and no demon gives nothing") {
  Demon demon = a_brood().front();
  const Attributes middling = attributes_of(demon);
  demon.strength = 5;
  CHECK(attributes_of(demon)[Attribute::damage] > middling[Attribute::damage]);
  for (const Attribute attribute : all<Attribute>) {
    CHECK(attributes_of(demon)[attribute] >= middling[attribute]);
    CHECK(attributes_of(Demon{})[attribute] == 0);
  }
}

}  // namespace

}  // namespace gloam::content
