#pragma once

#include "game/rules/generation/works.hpp"

namespace gloam::rules::generation {

// Each layout digs within FloorDraft::site, and may leave separate pieces for join_up to connect.

void grow_room_tree(Works& works, const content::Recipe& recipe, core::Stream& rolls);
void walk_caves(Works& works, const content::Recipe& recipe, core::Stream& rolls);
void sink_mine(Works& works, const content::Recipe& recipe, core::Stream& rolls);
void scatter_obstacles(Works& works, const content::Recipe& recipe, core::Stream& rolls);
void rule_room_grid(Works& works, const content::Recipe& recipe, core::Stream& rolls);
void wind_maze(Works& works, const content::Recipe& recipe, core::Stream& rolls);
void stitch_rooms(Works& works, const content::Recipe& recipe, core::Stream& rolls);

}  // namespace gloam::rules::generation
