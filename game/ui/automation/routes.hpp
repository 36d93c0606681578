#pragma once

#include <optional>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// The next cell on a shortest known way to the nearest goal. It holds a monster only if every
/// such cell does.
std::optional<core::Point> next_step(const rules::View& view, const core::CellSet& goals);

/// The next cell on the way to a monster, round the others if that is possible.
std::optional<core::Point> step_towards(const rules::View& view, const rules::Sighting& monster);

/// Items worth fetching, and the known cells from which more would be seen.
core::CellSet unexplored(const rules::View& view);

}  // namespace gloam::ui
