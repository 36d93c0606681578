#pragma once

#include "game/protocol/log/event.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

void apply_event(Session& session, const protocol::Event& event);

}  // namespace gloam::ui
