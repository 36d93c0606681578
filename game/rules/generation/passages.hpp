#pragma once

#include "game/rules/generation/floor_draft.hpp"

namespace gloam::rules::generation {

/// Connects all that is walkable by tunnels, bridges and fords. Small pockets are filled instead.
void join_up(FloorDraft& draft);

/// Cuts straight through up to `longest` cells of `barrier`, where that saves a long way round.
void add_short_cuts(FloorDraft& draft, const CellSet& barrier, int count, int longest,
                    core::Stream& rolls);

/// Whether every route that runs through `blocked` has a short way round it.
bool can_block(const FloorDraft& draft, const CellSet& blocked);

/// Puts doors in this percentage of the rooms' doorways.
void hang_doors(FloorDraft& draft, int percent, core::Stream& rolls);

/// Takes away doors that have lost their walls, and fills whatever cannot be reached.
void tidy_up(FloorDraft& draft);

}  // namespace gloam::rules::generation
