#include "game/tools/bot/battle.hpp"

#include <algorithm>

#include "game/tools/bot/routes.hpp"
#include "game/ui/automation/danger.hpp"

namespace gloam::tools {
namespace {

using content::Tactic;

int menace_of(const View& view, const rules::Sighting& monster) {
  const rules::Actor& actor = view.examine(monster);
  int harm = expected_harm(view.odds_from(monster));
  harm += actor.has(Tactic::double_blow) ? harm / 2 : 0;
  for (const content::Spell spell : about(monster.kind).spells) {
    harm = std::max(harm, (harm + expected_harm(view.odds_from(monster, spell))) / 2);
  }
  if (actor[Attribute::venom] + actor[Attribute::kindle] + actor[Attribute::rend] > 0) {
    harm += view.self().most_vitality() / 8;
  }
  return std::max(harm * actor.speed() / view.self().speed(), 1);
}

int output_against(const View& view, const Battle& battle, const rules::Sighting& monster) {
  // Sneak attacks are left out, since only the first blow is one.
  rules::Odds odds = view.odds_against(monster);
  odds.percent /= odds.blow == rules::Blow::sneak ? 3 + view.self()[Attribute::backstab] : 1;
  const int blow =
      expected_harm(odds) * 100 / std::max(100 + view.self()[Attribute::blow_delay], 50);
  int spell = 0;
  for (const rules::SpellView& known : battle.spells) {
    if (known.debt <= view.mana()) {
      spell = std::max(
          spell, expected_harm(view.odds_against(monster, known.working, known.power_percent)));
    }
  }
  return std::max({blow, (blow + spell) / 2, 10});
}

/// Harm leaks past stamina, so little health makes much stamina useless.
int reserves_of(const rules::Actor& self) {
  return 10 * (self.shield + std::min(self.stamina + self.health, 4 * self.health));
}

void set_priorities(Battle& battle) {
  const auto urgency = [](const Foe& foe) {
    return (foe.is_threat ? 1000 : 300) * foe.menace / foe.reserves + 1;
  };
  int most = 1;
  for (const Foe& foe : battle.foes) {
    most = std::max(most, urgency(foe));
  }
  for (Foe& foe : battle.foes) {
    foe.priority = 60 + 40 * urgency(foe) / most;
  }
}

}  // namespace

Battle::Battle(const View& view, const Memory& memory) : reserves(reserves_of(view.self())) {
  for (const rules::Sighting& monster : view.sightings()) {
    const rules::Actor& actor = view.examine(monster);
    const int distance = steps_between(view.self().at, monster.at);
    if (monster.is_ally || foes.full() || (memory.is_tired_of(monster) && distance > 1)) {
      continue;
    }
    foes.push_back({.seen = monster,
                    .distance = distance,
                    .reserves = 10 * (actor.shield + actor.stamina + actor.health),
                    .menace = menace_of(view, monster),
                    .is_ranged = actor.has(Tactic::shoot) || actor.has(Tactic::cast),
                    .is_threat = ui::is_threat(view, monster)});
  }
  if (foes.empty()) {
    return;
  }
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    spells.push_back(view.spell(slot));
  }
  set_priorities(*this);
  output = output_against(view, *this, foes[0].seen);
  const int room = openness_of(view, view.self().at);
  int tenths_of_turns = 0;
  int loss = 0;
  for (const Foe& foe : foes) {
    if (!foe.is_threat) {
      continue;
    }
    const int own_time = 10 * foe.reserves / output + 3;
    const bool must_queue = !foe.is_ranged && foe.distance > 1 && threats > 0 && room <= 2;
    tenths_of_turns += own_time;
    loss += foe.menace * (must_queue ? own_time : tenths_of_turns) / 10;
    incoming += must_queue ? 0 : foe.menace;
    pressing += foe.distance <= (foe.is_ranged ? content::monster_range : 1) ? foe.menace : 0;
    ++threats;
  }
  turns_left = tenths_of_turns / 10 + 1;
  peril = 100 * loss / reserves;
}

}  // namespace gloam::tools
