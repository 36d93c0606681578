#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// The owner of a lantern of the dead. The texts come from other players, so only the screen shows
/// them. They stay out of dumps and milestones, which cannot be moderated afterwards.
struct Fallen {
  std::int64_t game = 0;
  std::string player;
  std::string cause;
  std::string last_words;
};

/// Like the plain `message_for`, with the names and words of the fallen.
Message message_for(const rules::Event& event, std::span<const Fallen> fallen);

}  // namespace gloam::ui
