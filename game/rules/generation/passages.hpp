#pragma once

#include "game/rules/generation/works.hpp"

namespace gloam::rules::generation {

/// Connects all that is walkable by tunnels, bridges and fords. Small pockets are filled instead.
void join_up(Works& works);

/// Cuts straight through up to `longest` cells of `barrier`, where that saves a long way round.
void add_short_cuts(Works& works, const CellSet& barrier, int count, int longest,
                    core::Stream& rolls);

/// Whether every route that runs through `blocked` has a short way round it.
bool can_block(const Works& works, const CellSet& blocked);

/// Puts doors in this percentage of the rooms' doorways.
void hang_doors(Works& works, int percent, core::Stream& rolls);

/// Takes away doors that have lost their walls, and fills whatever cannot be reached.
void tidy_up(Works& works);

}  // namespace gloam::rules::generation
