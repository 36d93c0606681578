#pragma once

#include <optional>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// The next cell on a shortest known way to the nearest goal. It holds a monster only if every
/// such cell does.
std::optional<core::Point> next_step(const rules::View& view, const core::CellSet& goals);

/// The next cell on the way to a monster, round any other that stands next to the player.
std::optional<core::Point> step_towards(const rules::View& view, const rules::Sighting& monster);

/// Whether a way may lead there, for all that the player knows.
bool may_be_connected(const rules::View& view, core::Point cell);

/// Items worth fetching, and the known cells from which more would be seen.
core::CellSet unexplored(const rules::View& view);

}  // namespace gloam::ui
