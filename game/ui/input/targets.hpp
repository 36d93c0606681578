#pragma once

#include <optional>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// What a command does, as far as the player knows.
struct Aim {
  content::Working working;
  int power_percent = 100;
};

/// Empty for a command that is not aimed with the cursor.
std::optional<Aim> aim_of(const rules::View& view, const rules::Command& command);
/// Returns why the command could not work at any target, or Refusal::none.
rules::Refusal why_not_start(const rules::View& view, const rules::Command& command);

/// Returns an ally whom the working would harm, if there is one.
std::optional<rules::Sighting> endangered_ally(const rules::View& view,
                                               const content::Working& working, core::Point target);

/// Returns the creatures at which it can be aimed, the best first.
core::FixedList<core::Point, rules::most_actors> targets_for(const rules::View& view,
                                                             const content::Working& working);
/// Where the cursor starts: on the best target, or else on the player.
core::Point first_target(const rules::View& view, const rules::Command& command);

/// Returns the open doors and lit braziers beside the player.
core::FixedList<core::Point, 8> things_to_shut(const rules::View& view);
/// Returns a resident beside the player, a trader before any other.
const rules::Resident* neighbour(const rules::View& view);
/// Returns the exit underfoot.
std::optional<rules::ExitView> exit_here(const rules::View& view);
/// Whether taking it chooses one of two branches, and seals the other.
bool chooses_a_branch(const rules::View& view, const rules::ExitView& exit);

}  // namespace gloam::ui
