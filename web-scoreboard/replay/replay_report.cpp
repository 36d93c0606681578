#include "web-scoreboard/replay/replay_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::web {
namespace {

/// The newest is last.
nlohmann::json keys_pressed_by(const daemon::Timeline& timeline, int step) {
  constexpr int most_keys = 16;
  auto names = nlohmann::json::array();
  for (int index = std::max(step - most_keys, 0); index < step; ++index) {
    const daemon::Timeline::Step& taken = timeline.steps()[index];
    names.push_back(taken.key           ? protocol::name(*taken.key)
                    : taken.is_time_out ? "(time)"
                                        : "(ended)");
  }
  return names;
}

nlohmann::json replay_outline(const daemon::Transport& transport) {
  auto milestones = nlohmann::json::array();
  for (const protocol::Fields& milestone : transport.viewer().milestones()) {
    milestones.push_back({{"kind", milestone.text("kind")},
                          {"text", milestone.text("text")},
                          {"turn", milestone.number("turn")},
                          {"event", milestone.number("event")},
                          {"step", transport.timeline().steps_through(milestone.number("event"))}});
  }
  return {{"length", transport.timeline().length()}, {"milestones", std::move(milestones)}};
}

nlohmann::json replay_scene(const daemon::Transport& transport) {
  const protocol::Fields& status = transport.viewer().status();
  const int step = transport.timeline().steps_within(transport.shown_position());
  return {{"step", step},
          {"event", std::int64_t{transport.shown_position()} - 1},
          {"keys", keys_pressed_by(transport.timeline(), step)},
          {"turn", status.number("turns")},
          {"depth", status.number("depth")},
          {"place", status.text("place")},
          {"health", status.number("health")},
          {"max_health", status.number("max_health")},
          {"score", status.number("score")}};
}

}  // namespace

std::string replay_report(const daemon::Transport& transport, std::int64_t heard,
                          const std::optional<protocol::Screen>& shown) {
  const nlohmann::json controls{{"step", transport.step()},
                                {"playing", transport.is_playing()},
                                {"speed", transport.speed_notch()},
                                {"panel", transport.viewer().panel()}};
  const protocol::Screen& screen = transport.viewer().screen();
  return fmt::format(
      R"({{"heard":{},"controls":{},"scene":{},"outline":{},"screen":{}}})", heard, controls.dump(),
      replay_scene(transport).dump(), shown ? "null" : replay_outline(transport).dump(),
      shown ? screen_patch(*shown, screen) : screen_patch(protocol::Screen({0, 0}), screen));
}

}  // namespace gloam::web
