#include "game/content/creatures/monster.hpp"

namespace gloam::content {
namespace {

using enum Attribute;

constexpr auto rank_table = std::to_array<RankKind>({
    {.id = Rank::common, .name = "common"},
    {.id = Rank::swift,
     .name = "swift",
     .grants = {{speed, 35}},
     .description = "It is faster than its kind."},
    {.id = Rank::brutal,
     .name = "brutal",
     .might = 20,
     .grants = {{knockback, 30}},
     .description = "Its blows are harder, and may push you back."},
    {.id = Rank::hardy,
     .name = "hardy",
     .grants = {{resist_physical, 35}},
     .description = "Weapons do a third less to it."},
    {.id = Rank::wary,
     .name = "wary",
     .might = 10,
     .grants = {{alertness, 3}, {dark_sight, 1}},
     .description = "It needs no light to notice you."},
    {.id = Rank::matron,
     .name = "matron",
     .might = 35,
     .grants = {{fearless, 1}},
     .brood = 3,
     .description = "She is bigger than her kind, and has her brood with her."},
});

static_assert(is_in_order(rank_table));

}  // namespace

const RankKind& about(Rank rank) { return rank_table[index(rank)]; }

Attributes attributes_at(Monster monster, int level, Rank rank) {
  const MonsterKind& kind = about(monster);
  const int pool = 9 + 21 * level;
  // Toughness grows more slowly, so that late fights are no longer than early ones.
  const int toughness_pool = 13 + 17 * level + level * level / 14;
  // Characters' attack and defence level off, so monsters' do too.
  const int skill_pool = 6 + 32 * level - level * level * 45 / 100;
  const int might = kind.might + about(rank).might;
  const int toughness = toughness_pool * kind.shares.toughness * might / 100;
  Attributes result;
  // Might adds mostly stamina, and no attack or defence, so that a fight with a unique is long and
  // does not turn on luck.
  result.add(attack, skill_pool * kind.shares.attack / 500);
  result.add(defence, skill_pool * kind.shares.defence / 600);
  result.add(damage, 1 + pool * (kind.shares.damage * (300 + might) / 400) / 450);
  result.add(stamina, 1 + toughness / 120);
  result.add(health, 1 + toughness / 80);
  result.add(kind.traits);
  result.add(about(rank).grants);
  return result;
}

}  // namespace gloam::content
