#include "game/ui/input/session.hpp"

#include <utility>

#include "game/rules/turns/play.hpp"
#include "game/ui/party/moves.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {

namespace {

void hash_teamwork(const Teamwork& teamwork, core::Hasher& hasher) {
  hasher.add(teamwork.follows, teamwork.watches, teamwork.halts_left, teamwork.halted_at,
             teamwork.times_late, teamwork.seen_at, teamwork.order, teamwork.is_connected,
             teamwork.mark);
  if (const auto& ready = teamwork.ready) {
    hasher.add(ready->command.verb, ready->command.target, ready->command.slot, ready->is_fight,
               ready->stood_on_mark, ready->foe.value_or(-1), ready->stood_at, ready->wounds);
  }
}

void hash_member(const Member& member, core::Hasher& hasher) {
  const Interface& state = member.interface;
  hasher.add(state.panel, state.purpose, state.notice, state.refusal, state.guard, state.acted,
             state.newcomer, state.guarded_key, state.choice, state.cursor, state.pending.verb,
             state.pending.target, state.pending.slot, state.turn_before_key,
             state.events_before_key, state.events);
  hasher.add(member.options, member.hotbar.places, member.hotbar.offered, member.destination,
             member.called_at);
  hasher.add_list(member.exclusions);
  hasher.add_list(member.typed);
  hasher.add_list(member.end_reason);
  hash_teamwork(member.teamwork, hasher);
}

}  // namespace

Session::Session(protocol::Setup game_setup, content::Mode mode, int party_size)
    : setup(std::move(game_setup)),
      world(mode, setup.seed.world, setup.seed.action, party_size),
      names{printable(setup.player)},
      others_(party_size > 1 ? party_size : 0) {
  while (std::ssize(names) < party_size) {
    names.push_back(fill("player {}", {static_cast<int>(names.size()) + 1}));
  }
  as_each(*this, world.everybody(), [&] { set_options({}); });
}

protocol::Bytes32 Session::hash() const {
  core::Hasher hasher;
  world.hash_into(hasher);
  hasher.add(party_clock, latest_time);
  world.everybody().for_each([&](int seat) { hash_member(member(seat), hasher); });
  return hasher.digest();
}

void Session::switch_to(int seat) {
  if (seat != world.seat()) {
    Member& player = *this;
    others_[world.seat()] = std::exchange(player, std::move(others_[seat]));
    world.look_through(seat);
  }
}

core::CellSet Session::excluded() const {
  core::CellSet cells;
  for (const Exclusion& exclusion : exclusions) {
    if (exclusion.floor == world.floor().id) {
      cells |= core::CellSet::disc(exclusion.centre, exclusion.radius);
    }
  }
  return cells;
}

void Session::begin() {
  rules::begin(world, interface.newcomer.background, interface.newcomer.people);
  set_options(options);
  follow_spells(*this);
  close_panel();
}

bool Session::act(const rules::Command& command) {
  if (!is_party() || is_moving_others || takes_no_time(command.verb)) {
    return act_now(command);
  }
  const bool has_acted = take_turn_for(*this, command) && act_now(command);
  move_others(*this);
  return has_acted && world.player().is_alive();
}

bool Session::act_now(const rules::Command& command) {
  const content::FloorId floor = world.floor().id;
  const rules::Refusal refusal = rules::play(world, command);
  if (refusal != rules::Refusal::none) {
    refuse(refusal);
    return false;
  }
  interface.acted = true;
  if (world.floor().id != floor) {
    called_at = {};
  }
  return true;
}

void Session::refuse(rules::Refusal why) {
  interface.notice = Notice::refused;
  interface.refusal = why;
}

void Session::end(rules::Outcome outcome, std::string_view reason) {
  constexpr std::size_t longest_reason = 60;
  const std::string kept = printable(reason.substr(0, longest_reason));
  as_each(*this, world.everybody(), [&] {
    end_reason = world.fate().outcome == rules::Outcome::playing ? kept : end_reason;
    if (!has_begun()) {
      begin();
    }
  });
  world.end(outcome);
}

void Session::set_options(const Options& chosen) {
  options = chosen;
  world.hero().gathers = options.gathered();
}

void Session::open(Panel panel, int choice) {
  interface.panel = panel;
  interface.choice = choice;
  scroll = 0;
}

void Session::close_panel() {
  open(has_begun() ? Panel::map : Panel::choosing);
  typed.clear();
}

}  // namespace gloam::ui
