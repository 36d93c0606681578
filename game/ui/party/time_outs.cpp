#include "game/ui/party/time_outs.hpp"

#include "game/rules/party/shared_clocks.hpp"
#include "game/ui/party/moves.hpp"

namespace gloam::ui {
namespace {

constexpr int seconds_for_a_move = 15;
constexpr int seconds_for_a_halt = 120;

int seconds_allowed(const Session& session) {
  const rules::Seats awaited = members_awaited(session);
  const int waiting = members_waiting(session).size();
  if (waiting == 0 || awaited.empty() || is_calm(session.world)) {
    return 0;
  }
  // Only a halt makes the party wait for somebody who is not there, and it always runs out.
  bool runs = session.party_clock == PartyClock::each_move ||
              (session.party_clock == PartyClock::when_most_have_moved &&
               (waiting > awaited.size() || awaited.size() == 1));
  awaited.for_each([&](int seat) { runs = runs || !is_attended(session, seat); });
  return !runs ? 0 : is_halted(session) ? seconds_for_a_halt : seconds_for_a_move;
}

}  // namespace

Wait wait_of(const Session& session) {
  const rules::World& world = session.world;
  if (world.is_over() || !world.is_standing(world.seat())) {
    return {};
  }
  // The number changes when the player's time moves on, and at each halt.
  constexpr std::uint64_t more_than_all_halts = 16;
  std::uint64_t number = more_than_all_halts * world.scheduler().time_of(world.seat());
  world.everybody().for_each([&](int seat) { number += session.member(seat).teamwork.halts_left; });
  return {.number = number,
          .seconds = seconds_allowed(session),
          .is_halted = is_halted(session),
          .is_waiting = !is_due(world, world.seat()) && !is_calm(world),
          .is_following = session.teamwork.follows != no_seat,
          .halts_left = session.teamwork.halts_left};
}

void time_out_late_members(Session& session, std::uint64_t wait_number) {
  if (const Wait wait = wait_of(session);
      wait.number != wait_number || wait.seconds == 0 || !wait.is_waiting) {
    return;
  }
  rules::World& world = session.world;
  as_each(session, members_awaited(session), [&] {
    if (!world.is_over() && is_due(world, world.seat())) {
      ++session.teamwork.times_late;
      world.tell(world.character().company | rules::Seats::of(world.seat()),
                 {.kind = rules::EventKind::was_late});
      obey_standing_order(session);
    }
  });
}

void call_halt(Session& session) {
  rules::World& world = session.world;
  if (session.teamwork.halts_left == 0) {
    session.interface.notice = Notice::no_halts_left;
    return;
  }
  // A halt that would stop nothing is not spent.
  if (!world.is_standing(world.seat()) || world.character().company.empty() || is_calm(world) ||
      is_halted(session)) {
    session.interface.notice = Notice::nothing_to_halt;
    return;
  }
  const rules::Seats seats = world.character().company | rules::Seats::of(world.seat());
  seats.for_each(
      [&](int seat) { session.member(seat).teamwork.halted_at = world.scheduler().time_of(seat); });
  world.tell(seats, {.amount = rules::word(--session.teamwork.halts_left),
                     .kind = rules::EventKind::halted});
}

}  // namespace gloam::ui
