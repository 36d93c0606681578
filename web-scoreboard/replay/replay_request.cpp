#include "web-scoreboard/replay/replay_request.hpp"

#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/viewing/replay/replay_cursor.hpp"
#include "game/protocol/log/party.hpp"
#include "web-scoreboard/replay/moment.hpp"

namespace gloam::web {
namespace {

int number_in_request(std::string_view verb, std::string_view text, std::int64_t least,
                      std::int64_t most) {
  const auto number = protocol::parse_integer(text);
  if (!number || *number < least || *number > most) {
    throw daemon::Refusal(fmt::format("{} takes a whole number from {} to {}", verb, least, most));
  }
  return static_cast<int>(*number);
}

}  // namespace

ReplayRequest ReplayRequest::parse(std::string_view message) {
  const std::size_t space = message.find(' ');
  const bool is_bare = space == std::string_view::npos;
  const std::string_view verb = message.substr(0, space);
  const std::string_view rest = is_bare ? "" : message.substr(space + 1);

  if (verb == "play" || verb == "pause") {
    if (!is_bare) {
      throw daemon::Refusal(fmt::format("{} takes nothing after it", verb));
    }
    return {.kind = verb == "play" ? Kind::play : Kind::pause};
  }
  if (verb == "seek" || verb == "turn") {
    return {.kind = verb == "seek" ? Kind::seek : Kind::turn,
            .number = number_in_request(verb, rest, 0, latest_moment)};
  }
  if (verb == "speed") {
    return {.kind = Kind::speed,
            .number = number_in_request(verb, rest, daemon::ReplayCursor::slowest_notch,
                                        daemon::ReplayCursor::fastest_notch)};
  }
  if (verb == "panel") {
    if (rest != "none" && !protocol::PanelChoice::is_known(rest)) {
      throw daemon::Refusal("panel takes sheet, pack or none, or eyes-2 to eyes-4");
    }
    return {.kind = Kind::panel, .panel = std::string(rest == "none" ? "" : rest)};
  }
  throw daemon::Refusal("a message begins with play, pause, seek, turn, speed or panel");
}

ReplayRequest ReplayRequest::parse_for_recording(std::string_view message) {
  const std::string_view verb = message.substr(0, message.find(' '));
  if (verb != "play" && verb != "pause" && verb != "seek" && verb != "speed") {
    throw daemon::Refusal("a message begins with play, pause, seek or speed");
  }
  return parse(message);
}

}  // namespace gloam::web
