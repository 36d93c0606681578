#pragma once

#include <string>

#include "game/ui/input/session.hpp"

namespace gloam::ui::panels {

/// Why the last key did less than was asked, with keys between backticks. Empty if it did all.
std::string notice_text(const Session& session);

std::string refusal_text(const Session& session, rules::Refusal refusal);

}  // namespace gloam::ui::panels
