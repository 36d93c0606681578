#pragma once

#include "game/ui/drawing/animation.hpp"
#include "game/ui/drawing/controls.hpp"
#include "game/ui/game.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

void draw_session(const Session& session, protocol::Screen& screen, Viewport& viewport,
                  const Extras& extras, Controls* controls = nullptr);

}  // namespace gloam::ui
