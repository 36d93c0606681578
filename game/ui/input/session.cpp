#include "game/ui/input/session.hpp"

#include "game/rules/turns/play.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

/// Whether the player carries nothing that could fill the piece's slot.
bool fills_a_gap(const rules::View& view, const content::Stack& gear) {
  int wanted = gear.slot() == content::Slot::ring ? 2 : 1;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (view.holds(slot)) {
      const content::Stack held = view.pack(slot).stack;
      const bool takes_the_hand = gear.slot() == content::Slot::off_hand && held.worn &&
                                  held.slot() == content::Slot::main_hand &&
                                  about(held.kind).two_handed;
      wanted -= is_gear(held.category()) && (held.slot() == gear.slot() || takes_the_hand) ? 1 : 0;
    }
  }
  return wanted > 0;
}

/// The bit of the category of gear that a step there should pick up for once, or 0.
unsigned needed_gear(const Session& session, core::Point cell) {
  const rules::View view = session.view();
  const auto item = view.floor().loot_at(cell);
  const bool needed = item && is_gear(item->category) &&
                      session.options.pick_up_of(item->category) == GearPickUp::if_needed &&
                      fills_a_gap(view, item->stack);
  return needed ? 1U << content::index(item->category) : 0U;
}

}  // namespace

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
  const std::uint16_t gathers = world.hero.gathers;
  if (command.verb == rules::Verb::step) {
    world.hero.gathers = static_cast<std::uint16_t>(gathers | needed_gear(*this, command.target));
  }
  const rules::Refusal refusal = rules::play(world, command);
  world.hero.gathers = gathers;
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
