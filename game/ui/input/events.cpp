#include "game/ui/input/events.hpp"

#include "game/ui/input/map_keys.hpp"
#include "game/ui/input/panel_keys.hpp"

namespace gloam::ui {
namespace {

void apply_key(Session& session, protocol::Key key) {
  session.interface.notice = Notice::none;
  session.interface.refusal = rules::Refusal::none;
  const int turn = session.world.turns;
  if (session.interface.panel == Panel::map) {
    press_on_map(session, key);
  } else {
    press_in_panel(session, key);
  }
  if (session.world.turns != turn) {
    session.interface.turn_before_key = turn;
  }
}

void apply_options(Session& session, std::string_view encoded) {
  try {
    const protocol::Fields options = protocol::Fields::decode(encoded);
    if (options.has("held_key_guard")) {
      session.guards_held_keys = options.text("held_key_guard") != "off";
    }
  } catch (const protocol::FormatError&) {
    // The event is in the log for good, so failing on it would lose the game.
    return;
  }
}

}  // namespace

void apply_event(Session& session, const protocol::Event& event) {
  using protocol::EventKind;
  if (session.world.is_over()) {
    return;
  }
  if (event.kind == EventKind::attach) {
    session.leaving = false;
    return;
  }
  if (event.kind == EventKind::key && !session.leaving) {
    apply_key(session, event.key());
  } else if (event.kind == EventKind::options) {
    apply_options(session, event.data);
  } else if (event.kind == EventKind::forced_end) {
    session.end(rules::Outcome::ended, event.data);
  } else {
    return;
  }
  if (++session.interface.events >= most_game_events && !session.world.is_over()) {
    session.end(rules::Outcome::ended, "ran out of keys");
  }
}

}  // namespace gloam::ui
