#include "game/tools/bot/bot.hpp"

#include <algorithm>
#include <utility>

#include "game/tools/bot/errands.hpp"
#include "game/tools/bot/fighting.hpp"
#include "game/tools/bot/gear.hpp"
#include "game/tools/bot/journey.hpp"
#include "game/tools/bot/lantern.hpp"
#include "game/tools/bot/routes.hpp"
#include "game/tools/bot/study.hpp"
#include "game/tools/bot/supplies.hpp"
#include "game/tools/bot/teamwork.hpp"
#include "game/ui/automation/danger.hpp"
#include "game/ui/input/keys_for.hpp"

namespace gloam::tools {
namespace {

/// On one floor, the bot stops exploring at the first count of decisions and gives up at the
/// second.
constexpr int lingering_decisions = 2000;
constexpr int hopeless_decisions = 5000;

bool is_weary(const View& view) {
  const rules::Actor& self = view.self();
  if (10 * self.stamina < 9 * self[Attribute::stamina] || 4 * view.mana() < 3 * view.most_mana() ||
      2 * self.shield < self[Attribute::shield] || self.has(Status::confused) ||
      self.has(Status::blinded) || self.has(Status::slowed) || self.has(Status::weakened)) {
    return true;
  }
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    if (view.spell(slot).debt > 0) {
      return true;
    }
  }
  return false;
}

/// Whether `>` would lead to this cell and no other.
bool is_only_way_down(const View& view, std::optional<Point> cell) {
  const auto exits = view.floor().exits();
  return cell && view.terrain(*cell) == content::Terrain::stairs_down &&
         std::ranges::count(exits, rules::Way::onward, &rules::ExitView::way) == 1;
}

}  // namespace

Bot::Bot(Policy policy, content::Background background, const core::Stream& whims)
    : policy_(policy), whims_(whims), build_(background, whims_) {}

Bot::Keys Bot::keys_to_give_up() {
  using protocol::Key;
  using protocol::key_of;
  return {Key::escape, Key::escape, key_of('Q'), key_of('y'), key_of('e'), key_of('s'), Key::enter};
}

bool Bot::is_stuck() const { return memory_.decisions > hopeless_decisions; }

Bot::Keys Bot::next_keys(const View& view) {
  constexpr int most_stalls = 5;
  update_memory(view);
  const Decision decision = memory_.stalls >= most_stalls ? Command{}
                            : policy_ == Policy::naive    ? decide_naively(view)
                                                          : decide(view);
  last_command_ = decision.command;
  if (decision.leader) {
    const int row = *decision.leader - (*decision.leader > view.seat() ? 1 : 0);
    return {protocol::key_of('t'), protocol::key_of(static_cast<char>('a' + row))};
  }
  // Automatic play refuses to begin near danger, and then the bot goes on by hand.
  used_shortcut_ = decision.shortcut != 0 && memory_.stalls == 0;
  Keys keys = used_shortcut_ ? Keys{protocol::key_of(decision.shortcut)}
                             : ui::keys_for(view, decision.command);
  if (memory_.stalls > 0 || keys.empty()) {
    // Esc lifts the guard against held keys, and shuts whatever was left open.
    keys.insert(keys.begin(), protocol::Key::escape);
  }
  return keys;
}

void Bot::update_memory(const View& view) {
  const bool is_new_round =
      view.mode() == content::Mode::arena && view.is_round_on() && !memory_.called_at.empty();
  if (progress_ < 0 || view.floor().id() != memory_.floor || is_new_round) {
    memory_ = {
        .floor = view.floor().id(), .arrival = view.self().at, .arrived_on_turn = view.turns()};
  }
  ++memory_.decisions;
  const int progress = view.turns() + view.journal().total() + view.deeds().gold_spent;
  memory_.stalls = std::exchange(progress_, progress) == progress ? memory_.stalls + 1 : 0;
  if (memory_.stalls >= 2 && !used_shortcut_ && last_command_.verb >= Verb::cast) {
    memory_.refused.push_back(last_command_);
  }
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    if (const rules::Sighting seen = view.sighting(index); seen.kind == content::Monster::keeper) {
      memory_.keeper_seen_at = seen.at;
    }
  }
}

Bot::Decision Bot::decide(const View& view) {
  if (view.points() != points_saved_) {
    if (const Choice lesson = learn_something(view, build_); lesson && memory_.allows(*lesson)) {
      return *lesson;
    }
    points_saved_ = view.points();
    spells_weighed_ = 0;
  }
  const Battle battle(view, memory_);
  if (view.place() == content::Place::ascent) {
    const Choice change = tend_lantern(view, policy_, battle, memory_);
    return change ? *change : flee_with_ember(view, battle);
  }
  if (const Choice step = dodge(view, battle)) {
    return *step;
  }
  if (const Choice change = tend_lantern(view, policy_, battle, memory_)) {
    return *change;
  }
  if (const Choice move =
          battle.threats > 0 ? fight(view, build_, battle, memory_) : keep_stand(view, memory_)) {
    return *move;
  }
  if (battle.threats == 0) {
    if (const Choice step = view.is_hunted() ? go_to_help(view) : std::nullopt) {
      return *step;
    }
    if (const auto respite = recover(view)) {
      return *respite;
    }
    if (const Choice move = stalk(view, build_, battle, memory_)) {
      return *move;
    }
    if (const Choice step = ease_dread(view, memory_)) {
      return *step;
    }
    if (const Choice chore = do_chores(view)) {
      return *chore;
    }
  }
  return view.companions().empty() ? press_on(view) : keep_with_party(view);
}

Bot::Decision Bot::keep_with_party(const View& view) {
  if (const Choice step =
          memory_.decisions < lingering_decisions ? rescue_companion(view) : std::nullopt) {
    return *step;
  }
  const rules::Companion leader = leader_of(view);
  if (leader.seat == view.seat() || view.has_ember() || view.is_round_on() || memory_.stalls > 0) {
    return press_on(view);
  }
  if (const Choice errand = run_errands(view, build_, memory_, whims_)) {
    return *errand;
  }
  Decision decision{Command{}};
  decision.leader = leader.seat;
  return decision;
}

Bot::Decision Bot::decide_naively(const View& view) {
  for (const rules::Sighting& monster : view.sightings()) {
    if (!monster.is_ally && !memory_.is_tired_of(monster)) {
      memory_.spend_time_on(monster);
      const Choice move =
          view.can_strike(monster) ? Choice({Verb::strike, monster.at}) : step_at(view, monster.at);
      if (move) {
        return {*move, '\t'};
      }
    }
  }
  if (view.has_ember()) {
    return run_home(view, memory_).value_or(Command{});
  }
  const Choice step = memory_.decisions < lingering_decisions ? explore_safely(view) : std::nullopt;
  return step ? Decision(*step, 'o') : leave_floor(view);
}

Bot::Decision Bot::flee_with_ember(const View& view, const Battle& battle) {
  const Choice step = run_home(view, memory_);
  const bool is_overtaken = view.collapsed().grown().contains(view.self().at);
  const bool is_blocked = !step || view.monster_at(step->target).has_value();
  const bool is_beset = battle.pressing > 0 || (battle.threats > 0 && battle.foes[0].distance <= 2);
  if (const Choice aside = is_blocked || is_beset ? dodge(view, battle) : std::nullopt) {
    return *aside;
  }
  if (is_beset && (is_blocked || !is_overtaken || battle.reserves < 3 * battle.pressing) &&
      (!step || step->verb != Verb::leave)) {
    if (const Choice move = fight(view, build_, battle, memory_)) {
      return *move;
    }
  }
  return tend_wounds(view, memory_).value_or(step.value_or(Command{}));
}

std::optional<Bot::Decision> Bot::recover(const View& view) {
  constexpr int turns_after_vain_rest = 15;
  if (const Choice cure = tend_wounds(view, memory_)) {
    return *cure;
  }
  if (view.self().has(Status::burning) && view.water() > 1) {
    return Command{.verb = Verb::douse, .target = view.self().at};
  }
  if (view.turns() < memory_.next_rest_turn || view.self().has(Status::starving) ||
      view.hazards().contains(view.self().at) || !is_weary(view)) {
    return std::nullopt;
  }
  if (view.is_hunted() && ++memory_.waits > 8) {
    memory_.next_rest_turn = view.turns() + turns_after_vain_rest;
    memory_.waits = 0;
  }
  return Decision({}, view.is_hunted() || (view.is_veiled() && !view.stands_in_light()) ? 0 : '5');
}

Choice Bot::do_chores(const View& view) {
  if (view.spell_count() != spells_weighed_) {
    if (const Choice spell = sustain_something(view, build_); spell && memory_.allows(*spell)) {
      return spell;
    }
    spells_weighed_ = view.spell_count();
  }
  if (memory_.decisions > lingering_decisions) {
    return std::nullopt;
  }
  if (const Choice change = manage_gear(view, build_, memory_)) {
    return change;
  }
  const Choice boon = use_lasting_good(view, memory_);
  return boon ? boon : fetch_water(view);
}

Bot::Decision Bot::press_on(const View& view) {
  if (view.has_ember()) {
    return run_home(view, memory_).value_or(Command{});
  }
  const bool is_hungry = view.food_turns() < 100 && view.turns() > memory_.arrived_on_turn + 600;
  const bool dives =
      policy_ == Policy::dive && view.depth() > 0 &&
      std::ranges::any_of(view.floor().exits(), [](const rules::ExitView& exit) {
        return exit.way == rules::Way::onward && exit.refusal == rules::Refusal::none;
      });
  if (memory_.decisions > lingering_decisions || is_hungry || dives || view.is_round_on()) {
    return leave_floor(view);
  }
  const bool is_settled = view.mode() == content::Mode::arena || view.depth() == 0;
  if (const Choice step = explore_safely(view)) {
    // Exploring by one key would go on burning oil after the need has passed.
    const bool is_sparing = !view.is_veiled() && policy_ != Policy::open_lantern;
    return {*step, is_settled || is_sparing ? '\0' : 'o'};
  }
  if (const Choice errand = run_errands(view, build_, memory_, whims_)) {
    return *errand;
  }
  // Unknown items are tried last, so that their effects wear off or are left behind on this floor.
  const Choice trial = view.monsters_in_view() == 0 ? try_unknown(view, memory_) : std::nullopt;
  return trial ? *trial : leave_floor(view);
}

Bot::Decision Bot::leave_floor(const View& view) {
  const Command command = move_on(view, memory_, whims_).value_or(Command{});
  return {command,
          command.verb == Verb::step && is_only_way_down(view, memory_.destination) ? '>' : '\0'};
}

}  // namespace gloam::tools
