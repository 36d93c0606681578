#pragma once

#include <optional>

#include "game/content/magic/school.hpp"
#include "game/content/places/place_id.hpp"
#include "game/content/places/terrain.hpp"
#include "game/content/story/language.hpp"

namespace gloam::content {

enum class Role : std::uint8_t { town, branch, story, hearth, ascent, delve, arena, yard };

/// What play needs to know of a place. How its floors are made is in its Recipe.
struct PlaceKind {
  Place id;
  /// At most 15 characters, without an article.
  std::string_view name;
  Role role = Role::branch;
  /// Heat makes thirst.
  bool hot = false;
  /// Alertness shows nothing here beyond the next cell: only light does.
  bool thick_dark = false;
  /// What a zone of this place spreads over plain ground. Passable, clear and no hazard.
  Terrain creep = Terrain::floor;
  /// The schools that are stronger and weaker within a zone of this place.
  std::optional<School> favours;
  std::optional<School> damps;
  /// The language of its inscriptions.
  Language language = Language::cant;
  /// How it plays, for whoever chooses between two stairs. At most 70 characters.
  std::string_view summary;
  /// The message that is shown on first entering the place.
  std::string_view feeling;
};

const PlaceKind& about(Place place);

}  // namespace gloam::content
