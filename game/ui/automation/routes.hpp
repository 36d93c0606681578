#pragma once

#include <optional>

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Whether a step there asks first: into a known hazard, unless already in its like, or a chasm.
bool is_rash_step(const rules::View& view, core::Point cell);

/// The next cell of a way, and why automatic walking will not go there, if it will not.
struct Stride {
  std::optional<core::Point> cell;
  Notice obstacle = Notice::none;
  /// The way goes round every hazard, exclusion and enemy.
  bool is_clear = false;
};

/// Finds ways across the known floor. It holds for as long as the player stays on that floor.
class Router {
 public:
  explicit Router(const Session& session);

  /// Towards the nearest goal, by a clear way if there is one, and otherwise up to the obstacle.
  Stride towards(const core::CellSet& goals) const;
  /// The cells of the way that `towards` would take.
  core::CellSet route_to(const core::CellSet& goals) const;
  const core::CellSet& excluded() const { return excluded_; }

 private:
  /// What a way may cross, from the most careful choice to the least.
  core::CellSet footing(int daring) const;
  Notice obstacle_at(core::Point cell) const;

  rules::View view_;
  core::CellSet excluded_;
};

/// The next cell on the way to a monster, round hazards and other enemies.
std::optional<core::Point> step_towards(const rules::View& view, const rules::Sighting& monster);

/// Whether a way may lead from there to the player, for all that the player knows.
bool may_be_connected(const rules::View& view, core::Point cell, bool flying);

/// The cell if it can be stood on, and otherwise those beside it.
core::CellSet approaches_to(const rules::View& view, core::Point cell);

}  // namespace gloam::ui
