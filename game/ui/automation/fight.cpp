#include "game/ui/automation/fight.hpp"

#include <algorithm>
#include <tuple>

#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/routes.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/party/moves.hpp"

namespace gloam::ui {
namespace {

struct Attack {
  std::optional<rules::Command> command;
  int harm = 0;
};

/// Leaves out spells that cost oil or reach more than their target, since those are decisions.
Attack best_spell_on(const rules::View& view, const rules::Sighting& enemy, bool takes_spent) {
  using content::Shape;
  Attack best;
  for (int slot = 0; slot < view.spell_count() && !view.self().has(content::Status::silenced);
       ++slot) {
    const rules::SpellView spell = view.spell(slot);
    const Shape shape = spell.working.shape;
    if ((spell.debt > 0 && !(takes_spent && spell.debt <= view.mana())) ||
        (shape != Shape::bolt && shape != Shape::beam && shape != Shape::touch) ||
        view.why_not_aim(spell.working, enemy.at) != rules::Refusal::none) {
      continue;
    }
    const int harm = expected_harm(view.odds_against(enemy, spell.working, spell.power_percent));
    if (harm > best.harm && view.cells_hit(spell.working, enemy.at).contains(enemy.at) &&
        !endangered_ally(view, spell.working, enemy.at)) {
      best = {spell.debt > 0
                  ? rules::Command{}
                  : rules::Command{.verb = rules::Verb::cast, .target = enemy.at, .slot = slot},
              harm};
    }
  }
  return best;
}

/// Returns nothing if it is better to go closer.
std::optional<rules::Command> attack_on(const Session& session, const rules::Sighting& enemy) {
  const rules::View view = session.view();
  const int blow = expected_harm(view.odds_against(enemy));
  const bool aims = session.options.aiming() != Aiming::by_hand;
  Attack best = aims ? best_spell_on(view, enemy, false) : Attack{};
  if (view.can_strike(enemy)) {
    return best.harm > blow ? best.command
                            : rules::Command{.verb = rules::Verb::strike, .target = enemy.at};
  }
  const int shot = expected_harm(view.odds_against(enemy, rules::Blow::shot));
  if (aims && (!best.command || shot >= best.harm) && view.can_shoot(enemy) &&
      !endangered_ally(view, view.shot(), enemy.at)) {
    best = {rules::Command{.verb = rules::Verb::shoot, .target = enemy.at}, shot};
  }
  if (view.is_veiled() && enemy.awareness == rules::Awareness::asleep && blow > best.harm) {
    return std::nullopt;
  }
  // A caster waits for a spell to recharge, and does not walk into a fight with a staff.
  const Attack later = aims && !best.command ? best_spell_on(view, enemy, true) : Attack{};
  return later.harm > blow ? later.command : best.command;
}

}  // namespace

bool is_best_left_alone(const rules::View& view, const rules::Sighting& enemy) {
  const rules::Actor& actor = view.examine(enemy);
  const auto burst = about(enemy.kind).last_act;
  if (!burst || actor[rules::Attribute::rooted] == 0 || actor.has(content::Tactic::cast) ||
      actor.has(content::Tactic::shoot)) {
    return false;
  }
  const bool is_within_burst =
      steps_between(view.self().at, enemy.at) <= about(*burst).working.radius;
  return !is_threat(view, enemy) && (is_within_burst || !view.can_shoot(enemy));
}

void fight_nearest(Session& session) {
  const rules::View view = session.view();
  using Urgency = std::tuple<bool, bool, int, int>;
  core::FixedList<Urgency, rules::most_actors> enemies;
  core::CellSet threats;
  core::CellSet all;
  Notice why_none = Notice::no_enemy;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    const rules::Sighting monster = view.sighting(index);
    if (!monster.is_ally && is_best_left_alone(view, monster)) {
      why_none = Notice::would_burst;
    } else if (!monster.is_ally && view.is_veiled() && view.odds_against(monster).percent == 0) {
      why_none = Notice::needs_light;
    } else if (!monster.is_ally) {
      const bool in_reach = view.can_strike(monster);
      threats.set(monster.at, is_threat(view, monster));
      all.insert(monster.at);
      enemies.push_back({!in_reach, !threats.contains(monster.at),
                         in_reach ? monster.vitality : steps_between(view.self().at, monster.at),
                         index});
    }
  }
  std::ranges::sort(enemies);
  for (const Urgency& enemy : enemies) {
    if (const auto command = attack_on(session, view.sighting(std::get<3>(enemy)))) {
      session.act(*command);
      return;
    }
  }
  // Distance is by walking, because the nearest in a straight line can change with each step round
  // a lake.
  // With no enemy in view, it goes to a companion's fight.
  core::CellSet beset;
  for (const rules::Sighting& monster : view.companions_sightings()) {
    beset.set(monster.at, enemies.empty() && !monster.is_ally &&
                              monster.awareness == rules::Awareness::hunting);
  }
  for (const rules::Companion& companion : view.companions()) {
    if (enemies.empty() && companion.is_here && companion.is_in_danger &&
        steps_between(companion.at, view.self().at) > 1) {
      beset.insert(companion.at);
    }
  }
  for (const core::CellSet* quarry : {&threats, &all, &beset}) {
    const auto cell = step_towards(view, *quarry);
    if (cell && view.known_passable().contains(*cell)) {
      session.act({.verb = rules::Verb::step, .target = *cell});
      return;
    }
  }
  // In a shared fight the others wait for this move, so it is not left unmade.
  if (keeps_others_waiting(session) && why_none == Notice::no_enemy) {
    session.act({.verb = rules::Verb::wait});
    return;
  }
  session.interface.notice = enemies.empty() ? why_none : Notice::no_way;
}

}  // namespace gloam::ui
