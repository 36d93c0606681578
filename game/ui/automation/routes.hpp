#pragma once

#include <optional>

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Whether a step there needs confirming: into a chasm, or into a known hazard of a kind that the
/// player is not already in.
bool is_rash_step(const rules::View& view, core::Point cell);

/// The next cell of a way, and why automatic walking will not go there, if it will not.
struct RouteStep {
  std::optional<core::Point> cell;
  Notice obstacle = Notice::none;
  /// The way goes round every hazard and exclusion.
  bool is_safe = false;
};

/// Finds ways across the known floor, and is valid while the player stays on it. Creatures only
/// break ties between steps, because a way round one would change whenever it left sight, and the
/// player would pace to and fro.
class Router {
 public:
  explicit Router(const Session& session);

  /// Steps towards the nearest goal, by a safe way if there is one, and otherwise up to the
  /// obstacle.
  RouteStep towards(const core::CellSet& goals) const;
  /// Returns the cells of the way that `towards` would take.
  core::CellSet route_to(const core::CellSet& goals) const;
  const core::CellSet& excluded() const { return excluded_; }

 private:
  core::CellSet safe_ground() const;
  RouteStep best_of(const core::CellSet& steps) const;
  Notice obstacle_at(core::Point cell) const;

  rules::View view_;
  core::CellSet excluded_;
};

/// The next cell on the way to the nearest of these monsters, round hazards and other enemies.
std::optional<core::Point> step_towards(const rules::View& view, const core::CellSet& monsters);

/// Whether a way may lead from the cell to the player, as far as the player knows.
bool may_be_connected(const rules::View& view, core::Point cell, bool flying);

/// Returns the cell if it can be stood on, and otherwise those beside it.
core::CellSet approaches_to(const rules::View& view, core::Point cell);

}  // namespace gloam::ui
