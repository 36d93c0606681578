#include "game/ui/party/party_words.hpp"

#include "game/ui/panels/layout.hpp"
#include "game/ui/party/moves.hpp"
#include "game/ui/party/presence.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

std::string names_of(const Session& session, rules::Seats seats) {
  std::string list;
  seats.for_each([&](int seat) { add_to_list(list, session.names[seat]); });
  return list;
}

std::string prompt_while_out(const Session& session) {
  const std::string leave = panels::key_hint(session, Action::leave);
  if (const int eyes = eyes_of(session); eyes != session.world.seat()) {
    return is_attended(session, eyes)
               ? fill("You are watching {}.  `Tab` other eyes  `Ctrl-T` talk  {} leave",
                      {session.names[eyes], leave})
               : fill("{} is away, and their game waits.  `Tab` other eyes  {} leave",
                      {session.names[eyes], leave});
  }
  if (session.world.standing().empty()) {
    return fill("Your companions are away. {} leaves. After a week, {} ends the game.",
                {leave, panels::key_hint(session, Action::give_up)});
  }
  const char* const fallen =
      session.world.mode == content::Mode::arena
          ? "You have fallen. If this round is won, you come back. `Tab` watches."
          : "You have fallen. Your lantern, at a brazier, brings you back. `Tab` watches.";
  return session.world.fate().outcome == rules::Outcome::died
             ? fallen
             : fill("You have given up. `Tab` watches the others, and {} leaves.", {leave});
}

}  // namespace

Message message_for(const rules::Event& event, const Session& session) {
  Message message = message_for(event, session.fallen);
  for (const rules::Who who : {event.subject, event.object}) {
    if (!is_companion(who)) {
      continue;
    }
    for (const std::string& label : {the(who), capitalised(the(who))}) {
      if (const std::size_t at = message.text.find(label); at != std::string::npos) {
        message.text.replace(at, label.size(), session.names[seat_of(who)]);
      }
    }
  }
  return message;
}

Message state_of(const Session& session, const rules::Companion& companion) {
  using State = rules::Companion::State;
  const Teamwork& teamwork = session.member(companion.seat).teamwork;
  if (companion.state == State::fallen || companion.state == State::gone) {
    return {companion.state == State::fallen ? "fallen" : "gave up", Tone::bad};
  }
  if (companion.state == State::stepped_out || !is_attended(session, companion.seat)) {
    return {"away", Tone::quiet};
  }
  if (companion.state == State::choosing) {
    return {"not begun", Tone::quiet};
  }
  if (!companion.is_here) {
    return {fill("depth {}", {stage_of(session.world.mode, companion.floor).depth}),
            companion.is_in_danger ? Tone::warning : Tone::quiet};
  }
  if (teamwork.follows != no_seat) {
    return {"follows", Tone::quiet};
  }
  if (!companion.shares_clock) {
    return companion.is_in_danger ? Message{"in danger", Tone::warning}
                                  : Message{"apart", Tone::quiet};
  }
  if (is_calm(session.world)) {
    return {"near", Tone::quiet};
  }
  return companion.is_due ? Message{"to move", Tone::warning}
                          : Message{teamwork.ready ? "ready" : "moved", Tone::good};
}

std::string party_prompt(const Session& session) {
  const rules::World& world = session.world;
  if (!session.is_party() || !session.has_begun() || session.interface.panel != Panel::map) {
    return "";
  }
  if (world.fate().outcome != rules::Outcome::playing) {
    return prompt_while_out(session);
  }
  if (world.character().absent) {
    return "You have stepped out, so that the others can go on. Press a key to come back.";
  }
  if (session.teamwork.follows != no_seat) {
    return fill("You are following {}. `Esc` or any move stops that.",
                {session.names[session.teamwork.follows]});
  }
  if (world.character().company.empty() || is_calm(world)) {
    return "";
  }
  if (const rules::Seats awaited = members_awaited(session); !awaited.contains(world.seat())) {
    return fill(session.teamwork.ready
                    ? "Waiting for {}. Your move is ready, and `Esc` takes it back."
                : session.view().is_hunted()
                    ? "Waiting for {}. You can choose your next move now."
                    : "Waiting for {}, who may be in danger. You can choose your next move now.",
                {names_of(session, awaited)});
  }
  const rules::Seats waiting = members_waiting(session);
  return waiting.empty() ? ""
                         : fill("Your move: {} {} waiting.  {} fight  {} hold",
                                {names_of(session, waiting), waiting.size() == 1 ? "is" : "are",
                                 panels::key_hint(session, Action::fight),
                                 panels::key_hint(session, Action::wait)});
}

}  // namespace gloam::ui
