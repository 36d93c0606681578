#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::web {

/// The JSON object that `ScreenView.apply` in assets/scripts/screen.js takes, to turn the one
/// screen into the other: `{"columns", "rows", "lines": {"ROW": [[text, classes], ...]}}`.
/// If their sizes differ, it has every line.
nlohmann::json screen_patch(const protocol::Screen& before, const protocol::Screen& after);

/// Serialises a message for a socket. An engine's bytes that are not UTF-8 are replaced.
std::string message_text(const nlohmann::json& message);

}  // namespace gloam::web
