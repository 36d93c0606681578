#include "game/engine/uses/picture.hpp"

#include <algorithm>
#include <sstream>

#include "game/protocol/log/party.hpp"

namespace gloam::engine {

std::optional<std::int64_t> frame_in(const protocol::Fields& display) {
  return protocol::parse_integer(display.text("frame"));
}

void Picture::adjust(const protocol::Fields& display) {
  if (display.has("columns")) {
    const auto wanted = protocol::drawable_size(display.number("columns"), display.number("rows"));
    if (wanted != size()) {
      screen_ = protocol::Screen(wanted);
      viewport_ = {};
    }
  }
  if (display.has("seat")) {
    wanted_seat_ =
        static_cast<int>(std::clamp<std::int64_t>(display.number("seat"), 0, protocol::most_seats));
  }
  if (display.has("notice")) {
    notice_ = display.text("notice");
  }
  if (display.has("overlay")) {
    extras_.overlay = display.text("overlay");
  }
  if (display.has("clock")) {
    extras_.clock = display.text("clock");
  }
  // Only onlookers get these pages, because a player's keys would still reach the hidden game.
  if (display.has("panel") && extras_.is_onlooker) {
    using enum ui::Extras::Page;
    const auto [seat, name] = protocol::PanelChoice::from(display.text("panel"));
    wanted_seat_ = seat;
    extras_.page = name == "sheet" ? sheet : name == "pack" ? pack : none;
  }
}

const protocol::Screen& Picture::draw(const Run& run, std::optional<std::int64_t> frame) {
  extras_.seat = seat_in(run);
  extras_.frame.reset();
  if (frame && *frame >= 0 && *frame < run.animation_frames(extras_.seat)) {
    extras_.frame = static_cast<int>(*frame);
  }
  run.game().draw(screen_, viewport_, extras_);
  if (!notice_.empty()) {
    constexpr protocol::Style banner{.foreground = 214, .bold = true, .reverse = true};
    screen_.write(0, 0, std::string(size().columns, ' '), banner);
    screen_.write(1, 0, notice_, banner);
  }
  return screen_;
}

protocol::Narration Picture::narrate(const Run& run) {
  protocol::Narration narration = run.game().narrate(heard_, seat_in(run));
  // A clock is told with each turn, and not at each tick.
  const protocol::Narration::Line clock{extras_.clock.substr(0, extras_.clock.find('\n')),
                                        "clock " + std::to_string(run.game().turns())};
  std::istringstream lines(notice_ + '\n' + extras_.overlay);
  for (std::string line; std::getline(lines, line);) {
    narration.lines.push_back({line});
  }
  narration.lines.push_back(clock);
  std::erase_if(narration.lines, [](const auto& line) { return line.text.empty(); });
  return narration;
}

}  // namespace gloam::engine
