#include "web-scoreboard/replay/replay_report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::web {
namespace {

/// Returns the names of the last keys before the step, the newest last.
nlohmann::json keys_pressed_by(const daemon::Timeline& timeline, int step) {
  constexpr int most_keys = 16;
  auto names = nlohmann::json::array();
  for (int index = std::max(step - most_keys, 0); index < step; ++index) {
    const std::string name = timeline.steps()[index].name();
    names.push_back(name.empty() ? "(ended)" : name);
  }
  return names;
}

nlohmann::json replay_outline(const daemon::ReplaySource& source) {
  nlohmann::json outline{{"length", source.length()}};
  if (const daemon::LogSource* const log = source.log()) {
    auto& milestones = outline["milestones"] = nlohmann::json::array();
    for (const protocol::Fields& milestone : log->viewer().milestones()) {
      milestones.push_back({{"kind", milestone.text("kind")},
                            {"text", milestone.text("text")},
                            {"turn", milestone.number("turn")},
                            {"event", milestone.number("event")},
                            {"step", log->step_of(milestone)}});
    }
  }
  return outline;
}

nlohmann::json replay_scene(const daemon::ReplaySource& source) {
  nlohmann::json scene{{"step", source.shown_step()}};
  if (const auto time = source.time()) {
    scene["milliseconds"] = time->count();
  }
  if (const daemon::LogSource* const log = source.log()) {
    const protocol::Fields& status = log->viewer().status();
    scene.update({{"event", std::int64_t{log->shown_position()} - 1},
                  {"keys", keys_pressed_by(log->timeline(), log->shown_step())},
                  {"turn", status.number("turns")},
                  {"depth", status.number("depth")},
                  {"place", status.text("place")},
                  {"health", status.number("health")},
                  {"max_health", status.number("max_health")},
                  {"score", status.number("score")}});
  }
  return scene;
}

}  // namespace

std::string replay_report(const daemon::ReplayCursor& cursor, std::int64_t heard,
                          const std::optional<protocol::Screen>& shown) {
  const daemon::ReplaySource& source = cursor.source();
  nlohmann::json controls{
      {"step", source.step()}, {"playing", cursor.is_playing()}, {"speed", cursor.speed_notch()}};
  if (const daemon::LogSource* const log = source.log()) {
    controls["panel"] = log->viewer().panel();
  }
  const protocol::Screen nothing({0, 0});
  return message_text({{"heard", heard},
                       {"controls", controls},
                       {"scene", replay_scene(source)},
                       {"outline", shown ? nlohmann::json() : replay_outline(source)},
                       {"screen", screen_patch(shown ? *shown : nothing, source.screen())}});
}

}  // namespace gloam::web
