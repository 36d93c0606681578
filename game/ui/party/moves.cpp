#include "game/ui/party/moves.hpp"

#include "game/rules/party/members.hpp"
#include "game/rules/party/shared_clocks.hpp"
#include "game/rules/turns/play.hpp"
#include "game/ui/automation/automatic_play.hpp"
#include "game/ui/automation/fight.hpp"
#include "game/ui/automation/journeys.hpp"

namespace gloam::ui {
namespace {

using rules::Seats;

Seats sharing_clock(const rules::World& world) {
  return world.character().company | Seats::of(world.seat());
}

template <typename Test>
Seats those_who(Seats seats, Test test) {
  Seats found;
  seats.for_each([&](int seat) { found |= test(seat) ? Seats::of(seat) : Seats{}; });
  return found;
}

bool is_players_move(const Session& session) { return is_due(session.world, session.world.seat()); }

bool stands_on_mark(const rules::View& view) { return view.marked().contains(view.self().at); }

/// Returns the next step towards the member, by the stairs if need be. It is a wait beside them.
std::optional<rules::Command> step_after(const Session& session, int seat) {
  const rules::View view = session.view();
  const rules::Companion leader = view.member(seat);
  const std::optional<core::Point> goal =
      leader.is_here ? leader.at : exit_towards(view, leader.floor);
  if (!goal || leader.state != rules::Companion::State::standing) {
    return std::nullopt;
  }
  if (steps_between(*goal, view.self().at) <= (leader.is_here ? 1 : 0)) {
    return rules::Command{.verb = leader.is_here ? rules::Verb::wait : rules::Verb::leave};
  }
  const RouteStep stride = Router(session).towards(core::CellSet::of(*goal));
  if (!stride.cell || stride.obstacle != Notice::none) {
    return std::nullopt;
  }
  // Followers go in file, and do not jostle each other.
  const auto ahead = view.companion_at(*stride.cell);
  const bool is_in_file = ahead && leader.is_here && ahead->shares_clock && leader.shares_clock &&
                          session.member(ahead->seat).teamwork.follows != no_seat;
  return is_in_file ? rules::Command{}
                    : rules::Command{.verb = rules::Verb::step, .target = *stride.cell};
}

/// Makes the move of a member who follows. Returns false if they have had to stop.
bool follow(Session& session) {
  const rules::View view = session.view();
  const bool is_beset = view.is_hunted() || stands_on_mark(view);
  const auto step = is_beset ? std::nullopt : step_after(session, session.teamwork.follows);
  if (step && session.act_now(*step)) {
    return true;
  }
  session.teamwork.follows = no_seat;
  session.interface.notice = is_beset ? Notice::enemy_near : Notice::lost_leader;
  return false;
}

/// Lets time pass for companions who are out of danger, until the player's move has come.
void catch_up(Session& session) {
  rules::World& world = session.world;
  const int seat = world.seat();
  while (!world.is_over() && world.is_standing(seat) && !is_due(world, seat) && is_calm(world)) {
    const int delay = world.scheduler().delay_of(seat);
    const AsMember idler(session, members_awaited(session).first());
    if (session.teamwork.follows == no_seat || !follow(session)) {
      hold_ground(world, delay > 0 ? delay : rules::ticks_per_turn);
    }
  }
}

void keep_ready(Session& session, const rules::Command& command) {
  const rules::View view = session.view();
  const auto foe = view.monster_at(command.target);
  session.teamwork.ready = {.command = command,
                            .is_fight = session.interface.purpose == Action::fight,
                            .stood_on_mark = stands_on_mark(view),
                            .foe = foe && !foe->is_ally ? std::optional(foe->handle) : std::nullopt,
                            .stood_at = view.self().at,
                            .wounds = thresholds_passed(view.self())};
}

/// Returns the move as its player would now mean it, or nothing if they should look again.
std::optional<rules::Command> as_now_meant(const rules::View& view, const ReadyMove& ready) {
  rules::Command command = ready.command;
  if (view.self().at != ready.stood_at || thresholds_passed(view.self()) > ready.wounds ||
      (stands_on_mark(view) && !ready.stood_on_mark)) {
    return std::nullopt;
  }
  if (ready.is_fight) {
    return command;
  }
  if (ready.foe) {
    const auto in_view = view.sightings();
    const auto* foe = std::ranges::find(in_view, *ready.foe, &rules::Sighting::handle);
    if (foe == in_view.end()) {
      return std::nullopt;
    }
    command.verb = command.verb == rules::Verb::step ? rules::Verb::strike : command.verb;
    command.target = foe->at;
  }
  const bool is_blind_step =
      command.verb == rules::Verb::step && core::on_grid(command.target) &&
      (view.monster_at(command.target) || view.marked().contains(command.target) ||
       is_rash_step(view, command.target));
  return is_blind_step ? std::nullopt : std::optional(command);
}

void make_ready_move(Session& session) {
  const ReadyMove ready = *std::exchange(session.teamwork.ready, std::nullopt);
  session.interface.notice = Notice::none;
  if (const auto command = as_now_meant(session.view(), ready); !command) {
    session.interface.notice = Notice::move_dropped;
  } else if (ready.is_fight) {
    fight_nearest(session);
  } else {
    session.act_now(*command);
  }
}

bool has_attended_companion(const Session& session) {
  const rules::World& world = session.world;
  return !those_who(world.standing() & world.companions(), [&](int seat) {
            return is_attended(session, seat);
          }).empty();
}

/// Returns whether the player has done anything.
bool move_without_key(Session& session) {
  rules::World& world = session.world;
  const Teamwork& teamwork = session.teamwork;
  if (!is_attended(session, world.seat()) && has_attended_companion(session) &&
      may_step_out(world)) {
    session.teamwork.follows = no_seat;
    session.teamwork.ready.reset();
    step_out(world);
    run_time(world);
    return true;
  }
  // One who has fallen behind catches up in their own time.
  const bool is_behind =
      teamwork.follows != no_seat && !world.character().company.contains(teamwork.follows);
  if (is_behind || teamwork.ready) {
    catch_up(session);
  }
  if (!is_players_move(session)) {
    return false;
  }
  if (teamwork.ready) {
    make_ready_move(session);
    return true;
  }
  const bool holds_others_up = !members_waiting(session).empty();
  if (teamwork.follows != no_seat && (is_behind || holds_others_up || session.view().is_hunted())) {
    return follow(session);
  }
  if (!is_attended(session, world.seat()) && holds_others_up && !is_halted(session)) {
    obey_standing_order(session);
    return true;
  }
  return false;
}

}  // namespace

bool is_attended(const Session& session, int seat) {
  const Teamwork& teamwork = session.member(seat).teamwork;
  return teamwork.is_connected && teamwork.times_late < most_times_late;
}

bool is_calm(const rules::World& world) {
  return those_who(sharing_clock(world),
                   [&](int seat) { return world.party[seat].is_in_danger && is_due(world, seat); })
      .empty();
}

bool is_halted(const Session& session) {
  return session.teamwork.halted_at == session.world.scheduler().time_of(session.world.seat());
}

Seats members_awaited(const Session& session) {
  return those_who(sharing_clock(session.world),
                   [&](int seat) { return is_due(session.world, seat); });
}

Seats members_waiting(const Session& session) {
  return those_who(sharing_clock(session.world) - members_awaited(session), [&](int seat) {
    return session.world.is_standing(seat) && is_attended(session, seat) &&
           session.member(seat).teamwork.follows == no_seat;
  });
}

bool keeps_others_waiting(const Session& session) {
  return is_players_move(session) && !is_calm(session.world) && !members_waiting(session).empty();
}

bool take_turn_for(Session& session, const rules::Command& command) {
  session.teamwork.follows = no_seat;
  session.teamwork.ready.reset();
  if (is_players_move(session)) {
    return true;
  }
  const rules::View view = session.view();
  if (is_calm(session.world)) {
    const Danger before(view);
    const std::pair place(view.floor().id(), view.self().at);
    catch_up(session);
    // The player chose this move before they could see what the wait has brought.
    session.interface.notice = place == std::pair(view.floor().id(), view.self().at)
                                   ? Danger(view).reason_to_stop(before)
                                   : Notice::move_dropped;
    if (session.interface.notice != Notice::none || is_players_move(session)) {
      return session.interface.notice == Notice::none;
    }
  }
  if (!session.interface.acted) {
    keep_ready(session, command);
  }
  session.interface.notice = Notice::waiting;
  return false;
}

void move_others(Session& session) {
  session.is_moving_others = true;
  bool has_moved = true;
  for (int round = 0; has_moved && round < most_turns_per_key; ++round) {
    has_moved = false;
    session.world.standing().for_each([&](int seat) {
      const Teamwork& teamwork = session.member(seat).teamwork;
      const bool may_move =
          teamwork.ready || teamwork.follows != no_seat || !is_attended(session, seat);
      if (may_move && !session.world.is_over() && session.world.is_standing(seat)) {
        const AsMember member(session, seat);
        has_moved = move_without_key(session) || has_moved;
      }
    });
  }
  session.is_moving_others = false;
}

void obey_standing_order(Session& session) {
  const bool was_moving_others = std::exchange(session.is_moving_others, true);
  const int turn = session.world.turns();
  const Seats company = session.world.character().company;
  if (session.teamwork.order == StandingOrder::fight) {
    fight_nearest(session);
  } else if (session.teamwork.order == StandingOrder::fall_back && !company.empty()) {
    session.act_now(step_after(session, company.first()).value_or(rules::Command{}));
  }
  if (session.world.turns() == turn) {
    session.act_now({.verb = rules::Verb::wait});
  }
  session.interface.notice = Notice::none;
  session.is_moving_others = was_moving_others;
}

}  // namespace gloam::ui
