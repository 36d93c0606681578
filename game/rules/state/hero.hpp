#pragma once

#include "game/content/creatures/background.hpp"
#include "game/content/creatures/monster.hpp"
#include "game/content/items/stack.hpp"
#include "game/content/magic/demon.hpp"
#include "game/content/story/phrase.hpp"

namespace gloam::rules {

/// The slots are lettered a to z, then A to Z.
inline constexpr int pack_size = 52;
inline constexpr int most_spells = 52;
inline constexpr int full_flask = 5;
inline constexpr int oil_in_a_flask = 100;
/// The player is warned at the first, and a shade comes at the second.
inline constexpr int warning_dread = 75;
inline constexpr int most_dread = 100;
inline constexpr int most_bounties_taken = 3;

struct KnownSpell {
  content::Spell spell{};
  /// The mana that it still needs before it can be cast again.
  std::uint8_t debt = 0;
  bool sustained = false;
  /// What each cast in this fight has added to its cost.
  std::uint8_t wear = 0;
};

enum class BountyGoal : std::uint8_t {
  slay_family,  // subject: the family
  slay_unique,  // subject: the monster
  light_braziers,
  slip_past,  // monsters seen and left behind that never hunted the player
  enter_vaults,
  hurry,  // subject: a depth, to be reached within `wanted` hundred turns
};

enum class BountyState : std::uint8_t { posted, taken, paid, lapsed };

/// A bounty is paid at once, so that nobody has to walk back to town.
struct Bounty {
  BountyGoal errand = BountyGoal::slay_family;
  std::uint8_t subject = 0;
  std::uint8_t wanted = 1;
  std::uint8_t done = 0;
  std::uint16_t gold = 0;
  std::uint8_t points = 0;
  BountyState state = BountyState::posted;
};

enum class LanternState : std::uint8_t { waiting, placed, carried, home };

/// The lantern of a player who fell in another game.
struct LostLantern {
  content::Stack keepsake;
  std::uint8_t depth = 0;
  LanternState state = LanternState::waiting;
};

/// What allies have been told.
enum class Order : std::uint8_t { fight, follow, hold };

/// Counts that the score and the dump's conducts read.
struct HeroCounts {
  int kinds_overcome = 0;
  /// The levels of those kinds, added up.
  int levels_overcome = 0;
  int uniques_slain = 0;
  int bounties_paid = 0;
  int gold_found = 0;
  int gold_spent = 0;
  int slipped_past = 0;
  int blows_struck = 0;
  int shots_fired = 0;
  int spells_cast = 0;
  int items_used = 0;
  int offerings = 0;
  int turns_veiled = 0;
  int parleys_won = 0;
  int braziers_lit = 0;
  int shades_raised = 0;
  int deaths_cheated = 0;
  int gifts_chosen = 0;
};

template <typename Value, typename Id>
using ForEach = std::array<Value, content::count_of<Id>>;

/// What the player has that monsters do not.
struct Hero {
  content::Background background = content::Background::watchman;
  content::People people = content::People::lastlighter;
  bool veiled = false;
  bool has_ember = false;
  Order order = Order::fight;
  /// A bit for each category of item that a step picks up.
  std::uint16_t gathers = 0xffff;
  int gold = 0;
  /// Unspent skill points.
  int points = 0;
  /// This excludes the mana that sustained spells reserve.
  int mana = 0;
  /// Turns until the next meal is due. Below 0, the player starves.
  int food = 0;
  /// Sips in the flask, and how near the next one is, out of 1,000.
  int water = full_flask;
  int thirst = 0;
  /// Turns that a plain lantern could stay open.
  int oil = 0;
  int dread = 0;
  /// The last action was to wait.
  bool has_waited = false;
  /// These three begin afresh on each new floor.
  bool has_cheated_death = false;
  int foes_talked_round = 0;
  int shades_raised = 0;
  /// The furthest stage reached, and its depth. In the arena, the depth is the round.
  int furthest_stage = -1;
  int deepest = 0;
  int rounds_won = 0;
  int monsters_met = 0;
  HeroCounts deeds;

  content::Demon demon;
  /// Turns until the demon leaves unfed, and new floors until it leaves anyway.
  int demon_patience = 0;
  int demon_floors = 0;

  std::array<content::Stack, pack_size> pack{};
  ForEach<bool, content::Skill> skills{};
  /// What this world adds to the cost of each skill, so that no one build is best in all.
  ForEach<std::int8_t, content::Skill> skill_premiums{};
  /// The spells in the order learned. They come from skills, gear and the demon.
  core::FixedList<KnownSpell, most_spells> spells;
  /// The knowledge of each language, from 0 to 100.
  ForEach<std::uint8_t, content::Language> languages{};
  std::array<bool, content::most_phrases> phrases_heard{};
  core::FixedList<Bounty, 6> bounties;
  core::FixedList<LostLantern, 3> lost_lanterns;

  ForEach<std::uint16_t, content::Monster> kills{};
  ForEach<bool, content::Monster> met{};
  /// The kinds that were slain or slipped past. Each kind earns a point once.
  ForEach<bool, content::Monster> overcome{};
  ForEach<bool, content::Item> identified{};
  ForEach<std::uint8_t, content::Item> looks{};
  /// These are kept for the balance reports.
  ForEach<bool, content::Item> items_seen{};
  ForEach<bool, content::Item> items_used{};
  ForEach<bool, content::Spell> spells_used{};
  ForEach<std::uint16_t, content::Spell> deep_casts{};
  /// Oil or food ran out, or the character fell below half health with no potion to heal them.
  bool has_run_out = false;
};

}  // namespace gloam::rules
