#include "game/ui/input/session.hpp"

#include "game/rules/turns/play.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {

Session::Session(protocol::Setup game_setup, content::Mode mode)
    : setup(std::move(game_setup)), world(mode, setup.seed.world, setup.seed.action) {
  set_options({});
}

protocol::Bytes32 Session::hash() const {
  core::Hasher hasher;
  world.hash_into(hasher);
  const Interface& state = interface;
  hasher.add(state.panel, state.purpose, state.notice, state.refusal, state.guard, state.acted,
             state.newcomer, state.guarded_key, state.choice, state.cursor, state.pending.verb,
             state.pending.target, state.pending.slot, state.turn_before_key,
             state.events_before_key, state.events);
  hasher.add(options, hotbar.places, hotbar.offered, destination, called_at);
  hasher.add_list(exclusions);
  hasher.add_list(typed);
  hasher.add_list(end_reason);
  return hasher.digest();
}

core::CellSet Session::excluded() const {
  core::CellSet cells;
  for (const Exclusion& exclusion : exclusions) {
    if (exclusion.floor == world.floor.id) {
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
  const content::FloorId floor = world.floor.id;
  const rules::Refusal refusal = rules::play(world, command);
  if (refusal != rules::Refusal::none) {
    refuse(refusal);
    return false;
  }
  interface.acted = true;
  if (world.floor.id != floor) {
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
  end_reason = printable(reason.substr(0, longest_reason));
  if (!has_begun()) {
    begin();
  }
  world.fate.outcome = outcome;
}

void Session::set_options(const Options& chosen) {
  options = chosen;
  world.hero.gathers = options.gathered();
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
