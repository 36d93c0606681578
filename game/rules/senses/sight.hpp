#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Brings light, sight and memory up to date, after anything that may have changed them.
void update_senses(World& world);

/// Records the present terrain of these cells as known, including traps if `with_traps` is set.
void remember(World& world, const CellSet& cells, bool with_traps);

/// Whether each could see the other, given light.
bool are_in_line(const World& world, Point one, Point other);

/// Whether the two are in line, within `range`, with nobody standing between them.
bool has_clear_line(const World& world, Point from, Point to, int range);

}  // namespace gloam::rules
