#include "game/ui/party/presence.hpp"

#include "game/protocol/log/party.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/turns/play.hpp"
#include "game/ui/automation/danger.hpp"
#include "game/ui/input/hotbar.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

Bearings bearings_of(const rules::World& world, int seat) {
  const rules::Character& member = world.party[seat];
  return {.events = member.journal.total(),
          .wounds = thresholds_passed(world.body_of(seat)),
          .spells = member.hero.spells.size(),
          .floor = world.floors[member.floor].floor.id,
          .at = world.body_of(seat).at};
}

bool depends_on_place(Panel panel) {
  return panel == Panel::direction || panel == Panel::aiming || panel == Panel::confirming ||
         panel == Panel::pile || panel == Panel::shop || panel == Panel::guild;
}

/// Whether the open panel is about an item, a spell or a way that the player no longer has.
bool has_lost_its_subject(const Session& session, const Bearings& before) {
  const Interface& interface = session.interface;
  const rules::View view = session.view();
  switch (interface.panel) {
    case Panel::item:
      return !view.holds(interface.pending.slot);
    case Panel::pack:
      return interface.choice >= listed_slots(view, interface.purpose).size();
    case Panel::pile:
      return interface.choice >= pile_here(view).size();
    case Panel::confirming: {
      const std::optional<rules::ExitView> exit = exit_here(view);
      return interface.pending.verb == rules::Verb::leave &&
             (!exit || exit->refusal != rules::Refusal::none);
    }
    case Panel::spells:

    case Panel::aiming:
      return view.spell_count() != before.spells ||
             (interface.panel == Panel::aiming && !aim_of(view, interface.pending));
    default:
      return false;
  }
}

}  // namespace

void name_members(Session& session, const protocol::Fields& fields) {
  constexpr std::size_t longest_name = 32;
  if (std::ranges::any_of(session.world.party, &rules::Character::has_begun)) {
    return;
  }
  for (std::size_t seat = 0; seat < session.names.size(); ++seat) {
    if (const std::string name = fields.text("name." + std::to_string(seat)); !name.empty()) {
      session.names[seat] = printable(name.substr(0, longest_name));
    }
  }
  session.has_names = true;
  const auto* const clock = std::ranges::find(protocol::party_clocks, fields.text("clock"));
  if (clock != protocol::party_clocks.end()) {
    session.party_clock = static_cast<PartyClock>(clock - protocol::party_clocks.begin());
  }
}

bool note_presence(Session& session) {
  rules::World& world = session.world;
  session.teamwork.is_connected = true;
  session.teamwork.times_late = 0;
  session.teamwork.seen_at = session.latest_time;
  if (!world.character().absent || world.fate().outcome != rules::Outcome::playing) {
    return false;
  }
  come_back(world);
  run_time(world);
  return true;
}

void note_attach(Session& session, std::uint64_t unix_time) {
  constexpr std::uint64_t far_future = std::uint64_t{1} << 40;
  const auto time = static_cast<std::int64_t>(std::min(unix_time, far_future));
  // Everybody's week begins with the game.
  if (session.latest_time == 0) {
    session.world.everybody().for_each(
        [&](int seat) { session.member(seat).teamwork.seen_at = time; });
  }
  session.latest_time = std::max(session.latest_time, time);
  note_presence(session);
}

void leave_party(Session& session) {
  constexpr std::int64_t week = 7 * 24 * 60 * 60;
  rules::World& world = session.world;
  if (!session.has_begun()) {
    session.begin();
  }
  bool is_anybody_expected = false;
  world.companions().for_each([&](int seat) {
    is_anybody_expected =
        is_anybody_expected || (world.party[seat].fate.outcome == rules::Outcome::playing &&
                                session.member(seat).teamwork.seen_at + week > session.latest_time);
  });
  // A member who only ends the wait for the absent stays on record as fallen.
  if (const rules::Outcome outcome = world.fate().outcome;
      outcome == rules::Outcome::playing ||
      (outcome == rules::Outcome::died && is_anybody_expected)) {
    session.end_reason = "gave up";
    give_up(world);
    run_time(world);
  }
  if (!is_anybody_expected) {
    session.end(rules::Outcome::quit, "never came back");
  }
}

void press_while_watching(Session& session, protocol::Key key) {
  const Action action = session.options.bindings[key];
  if (action == Action::leave) {
    session.leaving = true;
  } else if (action == Action::give_up) {
    session.open(Panel::giving_up);
  } else if (key == protocol::Key::tab || session.teamwork.watches == no_seat) {
    const int from = eyes_of(session);
    for (int step = session.world.party_size(); step > 0; --step) {
      const int seat = (from + step) % session.world.party_size();
      session.teamwork.watches = session.world.is_standing(seat) ? seat : session.teamwork.watches;
    }
  }
}

int eyes_of(const Session& session) {
  const rules::World& world = session.world;
  const int watched = session.teamwork.watches;
  if (watched == no_seat || world.fate().outcome == rules::Outcome::playing || world.is_over() ||
      session.interface.panel != Panel::map || world.standing().empty()) {
    return world.seat();
  }
  return world.is_standing(watched) ? watched : world.standing().first();
}

PartysBearings take_bearings(const Session& session) {
  PartysBearings all;
  session.world.everybody().for_each(
      [&](int seat) { all[seat] = bearings_of(session.world, seat); });
  return all;
}

void follow_up_members(Session& session, const PartysBearings& before) {
  rules::World& world = session.world;
  const int sender = world.seat();
  as_each(session, world.everybody(), [&] {
    const Bearings& then = before[world.seat()];
    const Bearings now = bearings_of(world, world.seat());
    Interface& interface = session.interface;
    interface.acted = interface.acted && world.seat() == sender;
    if (!session.has_begun()) {
      return;
    }
    if (world.fate().outcome == rules::Outcome::playing) {
      session.teamwork.watches = no_seat;
    } else {
      session.teamwork.follows = no_seat;
      session.teamwork.ready.reset();
    }
    if (now.floor != then.floor) {
      session.called_at = {};
    }
    if (now.wounds > then.wounds && session.options.is_on(Setting::held_key_guard)) {
      interface.guard = Notice::guard_health;
    }
    if (now.events != then.events) {
      follow_spells(session);
    }
    const bool has_moved = now.at != then.at || now.floor != then.floor;
    const bool is_out =
        world.fate().outcome != rules::Outcome::playing && interface.panel != Panel::giving_up;
    if (is_out || world.is_over() || (has_moved && depends_on_place(interface.panel)) ||
        has_lost_its_subject(session, then)) {
      session.close_panel();
    }
  });
}

}  // namespace gloam::ui
