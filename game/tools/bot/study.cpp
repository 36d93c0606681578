#include "game/tools/bot/study.hpp"

#include <algorithm>

namespace gloam::tools {
namespace {

using content::Deed;

int gain_from_sustaining(const StrengthModel& scales, const content::SpellKind& spell) {
  content::Attributes change;
  change.add(spell.sustains);
  change.add(Attribute::mana, -spell.cost);
  return scales.gain_from(change);
}

int spells_that(const View& view, Deed deed) {
  int count = 0;
  for (const content::Skill skill : content::all<content::Skill>) {
    const auto spell = about(skill).teaches;
    if (spell && view.has_skill(skill)) {
      count += static_cast<int>(
          std::ranges::count(about(*spell).working.effects, deed, &content::Effect::deed));
    }
  }
  return count;
}

/// The gain is in thousandths, as StrengthModel gives it. A second spell of a kind adds less.
int gain_from_effect(const View& view, const Build& build, const content::Effect& effect) {
  switch (effect.deed) {
    case Deed::harm:
    case Deed::leech:
      return build.spells * effect.amount * 2 / (2 + spells_that(view, Deed::harm));
    case Deed::strike:
      return build.blows * effect.amount / 70 / (1 + spells_that(view, Deed::strike));
    case Deed::heal:
      return spells_that(view, Deed::heal) == 0 ? 120 : 10;
    case Deed::refresh:
    case Deed::shield:
    case Deed::summon:
      return 110;
    case Deed::afflict:
      return about(effect.status).helpless ? 90 : 30;
    case Deed::lull:
    case Deed::charm:
      return 70;
    default:
      return 15;
  }
}

int gain_from_node(const View& view, const Build& build, const StrengthModel& scales,
                   const content::SkillKind& node) {
  content::Attributes change;
  change.add(node.grants);
  change.add(about(node.school).per_node);
  // Every node also opens the way to others.
  int gain = 15 + scales.gain_from(change) + (node.improves ? build.spells * 2 / 3 : 0);
  if (node.teaches) {
    const content::SpellKind& spell = about(*node.teaches);
    gain += spell.is_sustained() ? std::max(gain_from_sustaining(scales, spell), 0) : 0;
    for (const content::Effect& effect : spell.working.effects) {
      gain += gain_from_effect(view, build, effect);
    }
  }
  return gain;
}

}  // namespace

Choice learn_something(const View& view, const Build& build) {
  const StrengthModel scales(view, build);
  Choice best;
  int best_bargain = 0;
  for (const content::Skill skill : content::all<content::Skill>) {
    const rules::Refusal why = view.why_not_learn(skill);
    if (why != rules::Refusal::none && why != rules::Refusal::too_few_points) {
      continue;
    }
    const int bargain = gain_from_node(view, build, scales, about(skill)) *
                        build.skill_preferences[content::index(skill)] / (view.cost_of(skill) + 1);
    if (bargain > best_bargain) {
      best_bargain = bargain;
      best = why == rules::Refusal::none
                 ? Choice({.verb = Verb::learn, .slot = content::index(skill)})
                 : std::nullopt;
    }
  }
  return best;
}

Choice sustain_something(const View& view, const Build& build) {
  constexpr int mana_to_keep = 12;
  constexpr int least_gain = 20;
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    const rules::SpellView spell = view.spell(slot);
    if (about(spell.spell).is_sustained() && !spell.sustained &&
        view.most_mana() >= spell.cost + mana_to_keep &&
        gain_from_sustaining(StrengthModel(view, build), about(spell.spell)) >= least_gain) {
      return Command{.verb = Verb::cast, .target = view.self().at, .slot = slot};
    }
  }
  return std::nullopt;
}

}  // namespace gloam::tools
