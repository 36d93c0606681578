#pragma once

#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/routes.hpp"

namespace gloam::ui {

/// Automatic play gives the rules the commands that a player could give by hand, and stops at
/// danger, or after this many turns.
inline constexpr int most_turns_per_key = 300;

using NextCommand = std::optional<rules::Command>;

/// Plays what `choose` returns, turn after turn, until it returns nothing.
template <typename Choose>
void play_automatically(Session& session, Choose choose) {
  const rules::View view = session.view();
  Danger before(view);
  for (int turn = 0; turn < most_turns_per_key; ++turn) {
    const NextCommand command = choose(view);
    if (!command || !session.act(*command) || session.world.is_over()) {
      return;
    }
    const Danger now(view);
    session.interface.notice = now.reason_to_stop(before);
    if (session.interface.notice != Notice::none) {
      return;
    }
    before = now;
  }
  session.interface.notice = Notice::took_long;
}

inline NextCommand stop_for(Session& session, Notice why) {
  session.interface.notice = why;
  return std::nullopt;
}

/// Stops at an obstacle, leaving the cursor on it, and stops if the player is confused. A walk
/// therefore never becomes an attack or a random step.
inline NextCommand walk(Session& session, const RouteStep& stride) {
  if (stride.obstacle != Notice::none) {
    session.interface.cursor = stride.cell.value_or(session.interface.cursor);
    return stop_for(session, stride.obstacle);
  }
  if (session.view().self().has(rules::Status::confused)) {
    return stop_for(session, Notice::confused);
  }
  return rules::Command{.verb = rules::Verb::step, .target = *stride.cell};
}

inline bool refuses_near_enemy(Session& session) {
  const bool threatened = Danger(session.view()).is_threatened();
  if (threatened) {
    session.interface.notice = Notice::enemy_near;
  }
  return threatened;
}

}  // namespace gloam::ui
