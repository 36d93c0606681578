#pragma once

#include "game/protocol/wire/fields.hpp"
#include "game/ui/drawing/controls.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Returns the keys that apply now, as `key.N` and `label.N`, and a `caption` with what a zoomed
/// screen may leave out of view.
protocol::Fields aside_of(const Session& session, const Controls& controls,
                          const protocol::Screen& screen);

}  // namespace gloam::ui
