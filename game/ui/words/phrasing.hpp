#pragma once

#include <string>

#include "game/rules/state/journal.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// How an event is told. In the text, "{subject}" and the like stand for the event's fields, and
/// "[are|is]" or "[s]" agrees with the subject.
struct Phrasing {
  std::string_view text;
  /// The tone when the subject is the player or an ally.
  Tone ours = Tone::plain;
  Tone theirs = ours;
};

/// What is said of the kind, unless an event's details call for something better.
const Phrasing& usual_phrasing(rules::EventKind kind);

/// The text with its gaps filled from the event.
std::string phrased(std::string_view text, const rules::Event& event);

constexpr bool is_by_ally(const rules::Event& event) { return (event.allies & 1U) != 0; }
constexpr bool is_on_ally(const rules::Event& event) { return (event.allies & 2U) != 0; }

}  // namespace gloam::ui
