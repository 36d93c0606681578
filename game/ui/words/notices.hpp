#pragma once

#include <string>

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Why the last key did less than was asked. Empty if it did all.
std::string notice_text(const Session& session);

}  // namespace gloam::ui
