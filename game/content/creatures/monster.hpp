#pragma once

#include <optional>

#include "game/content/attributes/attribute.hpp"
#include "game/content/creatures/monster_id.hpp"
#include "game/content/creatures/tactic.hpp"
#include "game/content/magic/spell_id.hpp"
#include "game/content/places/place_id.hpp"
#include "game/content/places/terrain.hpp"
#include "game/content/story/language.hpp"

namespace gloam::content {

/// These are in the same order as the `slay_` attributes.
enum class Family : std::uint8_t { beast, folk, undead, demon, construct, idea, count };

constexpr Attribute slayer_of(Family family) {
  return static_cast<Attribute>(index(Attribute::slay_beast) + index(family));
}

/// Percentages of a level's pool of points.
struct Shares {
  int attack = 0;
  int defence = 0;
  int damage = 0;
  int toughness = 0;
};

struct MonsterKind {
  Monster id;
  /// At most 20 characters, to fit the sidebar.
  std::string_view name;
  char symbol;
  Colour colour;
  /// The depth at which it is usually found. A unique lives at exactly this depth of its first
  /// place.
  int level;
  Family family = Family::beast;
  /// Where it is found. Without any, it is only placed by name or summoned.
  core::FixedList<Place, 4> haunts;
  Shares shares;
  /// The size of its pool, in percent: less for a swarm, more for a unique.
  int might = 100;
  Grants traits;
  core::FixedList<Tactic, 4> tactics;
  /// The spells that the tactic `cast` uses.
  core::FixedList<Spell, 3> spells;
  /// A spell that is cast, unaimed, where the monster dies.
  std::optional<Spell> last_act;
  /// The terrain that it leaves behind on plain ground while hunting.
  std::optional<Terrain> trail;
  /// How many come together.
  int group = 1;
  /// Two monsters of this kind come with it.
  std::optional<Monster> escort;
  bool unique = false;
  /// Its name takes no article: "Doubt", "Old Marrow".
  bool proper_name = false;
  std::optional<Language> language;
  DamageType damage_type = DamageType::physical;
  /// The verb for its attack, in the third person singular.
  std::string_view verb;
  /// At most 150 characters.
  std::string_view description;
};

/// Some monsters come enhanced.
enum class Rank : std::uint8_t { common, swift, brutal, hardy, wary, matron, count };

struct RankKind {
  Rank id;
  std::string_view name;
  /// Percent added to its pool.
  int might = 0;
  Grants grants;
  /// How many lesser ones of its kind come with it.
  int brood = 0;
  std::string_view description;
};

const MonsterKind& about(Monster monster);
const RankKind& about(Rank rank);

/// Returns what the kind's shares buy at this level, with its traits.
Attributes attributes_at(Monster monster, int level, Rank rank = Rank::common);

}  // namespace gloam::content
