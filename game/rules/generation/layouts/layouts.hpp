#pragma once

#include "game/rules/generation/floor_draft.hpp"

namespace gloam::rules::generation {

// Each layout digs within FloorDraft::site, and may leave separate pieces for join_up to connect.

void grow_room_tree(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void walk_caves(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void sink_mine(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void scatter_obstacles(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void rule_room_grid(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void wind_maze(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);
void stitch_rooms(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls);

}  // namespace gloam::rules::generation
