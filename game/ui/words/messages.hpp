#pragma once

#include <string>

#include "game/rules/state/journal.hpp"

namespace gloam::ui {

enum class Tone : std::uint8_t { plain, quiet, good, warning, bad, story };

struct Message {
  std::string text;
  Tone tone = Tone::plain;
};

/// Events are put into words only when they are shown, so that replaying pays nothing for it.
Message message_for(const rules::Event& event);

/// Adds the event's turn, and an attack's chance to hit.
std::string detailed_message(const rules::Event& event, const Message& message);

}  // namespace gloam::ui
