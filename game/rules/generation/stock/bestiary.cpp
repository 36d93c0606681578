#include "game/rules/generation/stock/bestiary.hpp"

#include <algorithm>

#include "game/content/places/place.hpp"
#include "game/core/random/pick.hpp"

namespace gloam::rules::generation {
namespace {

using content::Monster;
using content::Rank;

bool lives_in(const content::MonsterKind& kind, std::optional<content::Place> place) {
  if (place) {
    return kind.haunts.contains(*place);
  }
  return std::any_of(kind.haunts.begin(), kind.haunts.end(), [](content::Place haunt) {
    return about(haunt).role == content::Role::branch;
  });
}

/// The curve is cut short on the deep side, most of all on the first floor, where the player is
/// weak.
int bell_weight(int offset, int native_level) {
  constexpr std::array weights{1, 4, 10, 18, 24, 10, 3};
  constexpr int peak = 4;
  if (offset < -peak || offset + peak >= std::ssize(weights)) {
    return 0;
  }
  return weights[offset + peak] / (native_level == 1 && offset > 0 ? 4 : 1);
}

Rank pick_rank(const Habitat& habitat, const content::MonsterKind& kind, core::Stream& rolls) {
  if (kind.unique || habitat.level == 1 || !rolls.percent(3 + habitat.native_level)) {
    return Rank::common;
  }
  // Only beasts have broods.
  const int last = index(Rank::matron) - (kind.family == content::Family::beast ? 0 : 1);
  return static_cast<Rank>(rolls.between(1, last));
}

}  // namespace

bool is_aquatic(Monster kind) {
  const content::Grants& traits = about(kind).traits;
  return std::any_of(traits.begin(), traits.end(), [](const content::Grant& grant) {
    return grant.attribute == Attribute::aquatic;
  });
}

Monster pick_kind(const Habitat& habitat, core::Stream& rolls) {
  // A place that is no branch has few kinds of its own, and they are met at any depth.
  const bool has_few = habitat.place && about(*habitat.place).role != content::Role::branch;
  std::array<int, content::count_of<Monster>> weights{};
  int total = 0;
  for (const Monster id : content::all<Monster>) {
    const content::MonsterKind& kind = about(id);
    if (!kind.unique && lives_in(kind, habitat.place) &&
        (habitat.has_deep_water || !is_aquatic(id))) {
      weights[index(id)] =
          bell_weight(kind.level - habitat.native_level, habitat.native_level) + (has_few ? 6 : 0);
      total += weights[index(id)];
    }
  }
  if (total == 0) {
    // If the place has no kind at this depth, use every branch's. If none has one, try shallower.
    Habitat wider = habitat;
    wider.native_level -= habitat.place ? 0 : 1;
    wider.place.reset();
    return pick_kind(wider, rolls);
  }
  return static_cast<Monster>(
      pick_weighted(content::count_of<Monster>, rolls, [&](int id) { return weights[id]; }));
}

int level_in(const Habitat& habitat, Monster kind) {
  return std::max(habitat.level + std::clamp(about(kind).level - habitat.native_level,
                                             -habitat.leeway, habitat.leeway),
                  1);
}

Band muster(const Habitat& habitat, Monster kind, core::Stream& rolls) {
  const content::MonsterKind& leader = about(kind);
  const Rank rank = pick_rank(habitat, leader, rolls);
  const int level = level_in(habitat, kind);
  Band band{make_monster(kind, level, {}, rank)};
  const int brood = about(rank).brood;
  for (int each = brood > 0 ? brood : leader.group - 1; each > 0 && !band.full(); --each) {
    band.push_back(make_monster(kind, brood > 0 ? std::max(level - 2, 1) : level, {}));
  }
  for (int each = leader.escort ? 2 : 0; each > 0 && !band.full(); --each) {
    band.push_back(
        make_monster(*leader.escort, std::min(level_in(habitat, *leader.escort), level), {}));
  }
  return band;
}

int might_of(const Actor& monster) { return about(monster.kind).might + about(monster.rank).might; }

}  // namespace gloam::rules::generation
