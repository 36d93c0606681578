#pragma once

#include "game/content/items/item.hpp"
#include "game/content/magic/skill_id.hpp"

namespace gloam::content {

/// The first is the recommended one.
enum class Background : std::uint8_t {
  watchman,
  lamplighter,
  poacher,
  hedge_mage,
  ice_cutter,
  count
};

struct BackgroundKind {
  Background id;
  std::string_view name;
  /// At most 52 characters.
  std::string_view how_it_plays;
  /// These are added to `base_grants`.
  Grants grants;
  core::FixedList<Skill, 3> skills;
  /// Gear starts worn where its slot is free, and everything starts known.
  core::FixedList<Item, 10> kit;
};

/// The first is the recommended one.
enum class People : std::uint8_t { lastlighter, delver, fenfolk, barrowkin, count };

struct PeopleKind {
  People id;
  std::string_view name;
  /// At most 52 characters.
  std::string_view how_it_plays;
  Grants grants;
  Language mother_tongue;
};

const BackgroundKind& about(Background background);
const PeopleKind& about(People people);

/// What every character has.
inline constexpr Grants base_grants{{Attribute::health, 32},   {Attribute::stamina, 22},
                                    {Attribute::mana, 24},     {Attribute::attack, 1},
                                    {Attribute::defence, 1},   {Attribute::damage, 1},
                                    {Attribute::strength, 12}, {Attribute::recharge, 2}};

}  // namespace gloam::content
