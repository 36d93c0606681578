#include "game/ui/access/aside.hpp"

#include <algorithm>

#include "game/protocol/terminal/narrator.hpp"
#include "game/ui/access/narration.hpp"
#include "game/ui/game.hpp"
#include "game/ui/panels/panels.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

std::string caption_of(const Session& session, const Controls& controls,
                       const protocol::Screen& screen) {
  std::string caption = controls.details;
  const auto add = [&](const std::string& text) { caption += (caption.empty() ? "" : " ") + text; };
  if (!caption.empty()) {
    return caption;
  }
  if (covers_screen(session.interface.panel) || !session.has_begun()) {
    for (const auto& line : protocol::lines_on(screen)) {
      add(line.text + " /");
    }
    return caption;
  }
  const rules::View view = session.view();
  const rules::Actor& self = view.self();
  add(fill("Health {}/{}, stamina {}, mana {}, oil {}, dread {} /",
           {self.health, self[content::Attribute::health], self.shield + self.stamina, view.mana(),
            view.oil(), view.dread()}));
  Heard heard{.events = session.interface.events_before_key};
  const protocol::Narration narration = narrate(session, heard);
  for (const auto& line : narration.lines) {
    for (const char* const start : {"Cursor", "Danger: something", "Status", "You have"}) {
      if (line.text.starts_with(start)) {
        add(line.text);
      }
    }
  }
  if (session.interface.panel == Panel::map) {
    std::ranges::for_each(narration.news, add);
  }
  return caption;
}

// The pad has arrows of its own, and a key in the middle of a sentence has no label.
bool suits_pad(const Hotspot& hint) {
  const std::string name = hint.label.empty() ? "" : protocol::name(hint.keys.front());
  return hint.label != name && !hint.label.starts_with("or ") && hint.label != "-" &&
         hint.label != "hotbar";
}

}  // namespace

protocol::Fields aside_of(const Session& session, const Controls& controls,
                          const protocol::Screen& screen) {
  constexpr std::size_t most_caption_bytes = 3000;
  protocol::Fields aside{
      {"caption", caption_of(session, controls, screen).substr(0, most_caption_bytes)}};
  const bool is_on_map = session.interface.panel == Panel::map && !session.world.is_over();
  int number = 0;
  for (const Hotspot& hint : is_on_map ? hints_for_pad(session) : controls.hotspots) {
    if (suits_pad(hint)) {
      aside.set(fill("key.{}", {number}), protocol::name(hint.keys.front()));
      aside.set(fill("label.{}", {number++}), hint.label);
    }
  }
  return aside;
}

}  // namespace gloam::ui
