#pragma once

#include <string>
#include <vector>

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Tells an ended game in five sentences.
std::vector<std::string> story_of(const Session& session);

}  // namespace gloam::ui
