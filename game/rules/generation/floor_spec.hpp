#pragma once

#include "game/content/places/recipe.hpp"
#include "game/content/vaults/vault.hpp"
#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::rules::generation {

/// Which floor is wanted, and what follows from that without any dice.
struct FloorSpec {
  FloorSpec(const core::Secret& key, content::Mode of_mode, FloorId floor)
      : world_key(key),
        mode(of_mode),
        id(floor),
        stage(stage_of(of_mode, floor)),
        place(about(floor.place)) {}

  const core::Secret& world_key;
  content::Mode mode;
  FloorId id;
  const content::Stage& stage;
  const content::PlaceKind& place;
  /// If this is set, it replaces the vaults that would be chosen at random.
  const content::Drawing* vault = nullptr;

  /// A stream that belongs to this floor alone.
  core::Stream stream(std::string_view purpose) const;

  bool is_branch() const { return place.role == content::Role::branch; }
  bool is_delve() const { return place.role == content::Role::delve; }
  bool is_ascent() const { return place.role == content::Role::ascent; }
  bool has_keeper() const { return !is_delve() && id.stage == about(mode).ember_stage; }
  /// Whether the floor may have this. A chasm needs a floor below, and thick dark allows no light.
  bool admits(Terrain terrain) const;
  bool admits(const content::Drawing& drawing) const;
  /// Returns the recipe's obstacle, or wall if the floor does not admit that.
  Terrain obstacle() const;
  /// The width and height of the floor, in percent of its recipe's.
  int scale() const;
};

}  // namespace gloam::rules::generation
