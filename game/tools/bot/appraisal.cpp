#include "game/tools/bot/appraisal.hpp"

#include <algorithm>

namespace gloam::tools {
namespace {

using content::Deed;
using content::Shape;

void keep_better(Move& best, const Move& other) { best = other.worth > best.worth ? other : best; }

/// The percentage of a monster's harm that the status stops.
int hindrance_of(const content::StatusKind& status, const Foe& foe, const rules::Actor& actor) {
  const bool is_steady = actor.has(Status::steadied);
  switch (status.id) {
    case Status::afraid:
      return actor[Attribute::fearless] > 0 ? 0 : 50;
    case Status::confused:
      return 55;
    case Status::held:
      return foe.distance > 1 && !foe.is_ranged && !is_steady ? 50 : 0;
    case Status::silenced:
      return actor.has(content::Tactic::cast) ? 40 : 0;
    default:
      break;
  }
  content::Attributes grants;
  grants.add(status.grants);
  return status.helpless ? (is_steady ? 0 : 100)
                         : -grants[Attribute::speed] - 8 * grants[Attribute::damage] -
                               7 * grants[Attribute::attack] - 4 * grants[Attribute::defence];
}

/// What the statuses that do harm have yet to take, in tenths of a point.
int harm_to_come(const rules::Actor& self) {
  int percent = 0;
  for (const Status status : content::all<Status>) {
    percent += about(status).damage_percent * self.status_turns[content::index(status)];
  }
  return self.most_vitality() * percent / 10;
}

}  // namespace

Move Appraisal::best_free_move(const Memory& memory) const {
  const int blow_ticks = std::max(100 + view_.self()[Attribute::blow_delay], 50);
  const bool has_launcher = view_.shot().range > 0;
  Move best;
  for (const Foe& foe : battle_.foes) {
    if (view_.can_strike(foe.seen)) {
      const int worth = worth_of_harm(foe, expected_harm(view_.odds_against(foe.seen)));
      keep_better(best, {{Verb::strike, foe.seen.at}, worth * 100 / blow_ticks});
    }
    const int shot =
        worth_of_harm(foe, expected_harm(view_.odds_against(foe.seen, rules::Blow::shot))) * 5 / 6;
    if (has_launcher && shot > best.worth && view_.can_shoot(foe.seen)) {
      best = {{Verb::shoot, foe.seen.at}, shot};
    }
  }
  for (int slot = 0; slot < battle_.spells.size() && !view_.self().has(Status::silenced); ++slot) {
    const rules::SpellView& spell = battle_.spells[slot];
    const Command cast{.verb = Verb::cast, .slot = slot};
    const int oil = about(spell.spell).oil;
    const bool is_affordable = oil == 0 || (oil <= view_.oil() && battle_.peril > 60);
    if (spell.debt == 0 && is_affordable && !spell.working.effects.empty() && memory.allows(cast)) {
      keep_better(best, aimed(cast, spell.working, spell.power_percent));
    }
  }
  return best;
}

Move Appraisal::best_item(const Memory& memory, bool only_wands) const {
  Move best;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    const rules::ItemFace item = view_.pack(slot);
    const Command use{.verb = Verb::use, .slot = slot};
    const bool is_ready =
        item.category == content::Category::wand ? item.stack.charges > 0 : !only_wands;
    if (view_.holds(slot) && item.known && has_looks(item.category) && is_ready &&
        memory.allows(use)) {
      keep_better(best, aimed(use, about(item.stack.kind).use, item.stack.power_percent()));
    }
  }
  return best;
}

Move Appraisal::aimed(Command command, const content::Working& working, int power) const {
  constexpr int most_targets = 4;
  const Point here = view_.self().at;
  command.target = here;
  if (!is_aimed(working.shape)) {
    return {command, worth_at(working, power, here)};
  }
  Move best;
  for (int index = 0; index < std::min(battle_.foes.size(), most_targets); ++index) {
    const Foe& foe = battle_.foes[index];
    // Summoned help is put as near to the enemy as the range allows.
    command.target = working.effects[0].deed == Deed::summon
                         ? along_line(here, foe.seen.at, std::min<int>(foe.distance, working.range))
                         : foe.seen.at;
    if (view_.why_not_aim(working, command.target) == rules::Refusal::none) {
      keep_better(best, {command, worth_at(working, power, command.target)});
    }
  }
  return best;
}

int Appraisal::worth_at(const content::Working& working, int power, Point target) const {
  const bool is_for_self =
      working.shape == Shape::self || working.touches == content::Touches::friends;
  const bool is_one_cell = working.shape == Shape::touch || working.shape == Shape::spot;
  const CellSet cells = is_for_self   ? CellSet{}
                        : is_one_cell ? CellSet::of(target)
                                      : view_.cells_hit(working, target);
  int worth = 0;
  for (const content::Effect& effect : working.effects) {
    if (is_for_self || effect.deed == Deed::summon) {
      worth += worth_on_self(effect, power);
    } else if (effect.deed == Deed::cover && about(effect.terrain).hazard &&
               cells.contains(view_.self().at)) {
      return 0;
    }
  }
  for (const Foe& foe : battle_.foes) {
    if (!cells.contains(foe.seen.at)) {
      continue;
    }
    const int harm = expected_harm(view_.odds_against(foe.seen, working, power));
    worth += worth_of_harm(foe, harm);
    for (const content::Effect& effect : working.effects) {
      worth += harm < foe.reserves ? worth_on_foe(effect, foe) : 0;
    }
  }
  for (int index = 0; working.touches == content::Touches::others && !is_for_self &&
                      index < view_.monsters_in_view();
       ++index) {
    const rules::Sighting other = view_.sighting(index);
    worth -= other.is_ally && cells.contains(other.at) ? battle_.output : 0;
  }
  return worth;
}

int Appraisal::worth_of_harm(const Foe& foe, int harm) const {
  const int kill = harm >= foe.reserves ? battle_.output / 2 : 0;
  return (std::min(harm, foe.reserves) + kill) * foe.priority / 100;
}

int Appraisal::worth_on_foe(const content::Effect& effect, const Foe& foe) const {
  const rules::Actor& actor = view_.examine(foe.seen);
  const int turn_of_peace = foe.is_threat ? battle_.worth_of_sparing(foe.menace) : 0;
  const int turns = std::min(battle_.turns_left - 1, 5);
  const bool can_be_swayed = actor[Attribute::fearless] <= 0;
  switch (effect.deed) {
    case Deed::afflict:
      return actor.has(effect.status) ? 0 : worth_of_affliction(effect, foe);
    case Deed::leech:
      return battle_.output / 3;
    case Deed::push:
      return foe.is_ranged ? 0 : turn_of_peace * std::min<int>(effect.amount, 3) / 4;
    case Deed::lull:
      return can_be_swayed ? turn_of_peace * (battle_.threats > 1 ? turns : turns / 3) : 0;
    case Deed::charm:
      return can_be_swayed && !actor.is_unique() && battle_.threats > 1 ? 2 * turn_of_peace * turns
                                                                        : 0;
    case Deed::teleport:
      return battle_.peril > 100 ? turn_of_peace * turns : 0;
    case Deed::cover:
      return about(effect.terrain).hazard && foe.distance > 2 ? turn_of_peace / 2 : 0;
    default:
      return 0;
  }
}

int Appraisal::worth_of_affliction(const content::Effect& effect, const Foe& foe) const {
  const content::StatusKind& status = about(effect.status);
  const rules::Actor& actor = view_.examine(foe.seen);
  const int turns = std::min({int{effect.amount}, battle_.turns_left - 1, 6});
  const int harm = actor.most_vitality() * status.damage_percent * turns *
                   std::max(100 - actor[resistance_to(status.damage_type)], 0) / 1000;
  const int spared =
      foe.is_threat ? foe.menace * hindrance_of(status, foe, actor) * turns / 100 : 0;
  // Only light lets the shadowy be hurt.
  const bool reveals = effect.status == Status::exposed && actor[Attribute::shadowy] > 0;
  return harm + battle_.worth_of_sparing(spared) * 2 / 3 + (reveals ? battle_.output / 2 : 0);
}

int Appraisal::worth_on_self(const content::Effect& effect, int power) const {
  const rules::Actor& self = view_.self();
  if (battle_.threats == 0) {
    return 0;
  }
  // A remedy that would be partly wasted is kept for later, unless the bot may die first.
  const auto restoring = [&](int amount, int missing) {
    const bool is_early = 4 * missing < 3 * amount && battle_.reserves > 3 * battle_.pressing;
    return is_early ? 0 : battle_.worth_of_sparing(10 * std::min(amount, missing));
  };
  const int most_stamina = self[Attribute::stamina];
  switch (effect.deed) {
    case Deed::heal:
      return restoring(effect.amount * power / 100, self[Attribute::health] - self.health);
    case Deed::refresh:
      return restoring(most_stamina * effect.amount / 100, most_stamina - self.stamina);
    case Deed::shield:
      return self.shield > self[Attribute::shield] || battle_.pressing == 0
                 ? 0
                 : battle_.worth_of_sparing(effect.amount * power / 10);
    case Deed::cure:
      return battle_.worth_of_sparing(harm_to_come(self)) / 2;
    case Deed::inspire:
      return view_.mana() < 5 ? battle_.output * build_.spells / 25 : 0;
    case Deed::summon:
      return battle_.turns_left > 3 ? battle_.output * (1 + effect.amount) : 0;
    case Deed::afflict: {
      const int gain = effect.status == Status::hidden
                           ? 150
                           : StrengthModel(view_, build_).gain_from(about(effect.status).grants);
      const int turns = std::min({int{effect.amount}, battle_.turns_left - 1, 12});
      return self.has(effect.status) ? 0 : battle_.output * gain * turns / 1000;
    }
    default:
      return 0;
  }
}

}  // namespace gloam::tools
