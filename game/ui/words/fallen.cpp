#include "game/ui/words/fallen.hpp"

#include "game/ui/words/text.hpp"

namespace gloam::ui {
Message message_for(const rules::Event& event, std::span<const Fallen> fallen) {
  Message message = message_for(event);
  if (event.detail >= fallen.size()) {
    return message;
  }
  const Fallen& owner = fallen[event.detail];
  if (event.kind == rules::EventKind::lantern_found) {
    message.text = fill(
        "Here burns the lantern of {}, {}.{} Take it up, and their shade will rise.",
        {owner.player, owner.cause,
         owner.last_words.empty() ? "" : fill(" Their last words: \"{}\"", {owner.last_words})});
  } else if (event.kind == rules::EventKind::window_lit) {
    message.text =
        fill("You set down the lantern, and a window of Lastlight is lit for {}.", {owner.player});
  }
  return message;
}

}  // namespace gloam::ui
