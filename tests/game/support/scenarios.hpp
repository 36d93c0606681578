#pragma once

#include <set>
#include <string>
#include <vector>

#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/sight.hpp"
#include "tests/game/support/scene.hpp"

namespace gloam::testing {

inline constexpr core::Point east{1, 0};
inline constexpr core::Point west{-1, 0};

/// A scene of one row, at y = 1.
struct Corridor : Scene {
  explicit Corridor(std::string_view row, std::initializer_list<Mark> legend = {})
      : Scene({"#", row}, legend) {}
};

/// A scene whose monsters are all hunting a player who can survive anything.
struct Ambush : Scene {
  explicit Ambush(std::string_view row, std::initializer_list<Mark> legend = {})
      : Ambush({"#", row}, legend) {}
  Ambush(std::initializer_list<std::string_view> rows, std::initializer_list<Mark> legend);

  int gap() { return steps_between(player().at, monster().at); }
};

/// Raises every monster to a level at which it outlives a few blows.
void toughen(Scene& scene);
/// Leaves the actor with about this percentage of its stamina and health.
void weaken(rules::Actor& actor, int percent);
/// Returns the stamina and health that the actor has lost.
int harm_to(const rules::Actor& actor);
/// The player performs the working at full power, and no time passes.
void invoke(Scene& scene, const content::Working& working, core::Point target = {});
rules::Refusal use(Scene& scene, int slot, core::Point target = {});
/// Gives the item and uses it, and returns its place in the pack.
int give_and_use(Scene& scene, content::Item item, core::Point target = {});
int spell_slot(const Scene& scene, content::Spell spell);
/// How long the player waits for their next action after this one.
int ticks_for(Scene& scene, const rules::Command& command);
content::Terrain terrain_at(const Scene& scene, int x, int y = 1);

/// A game on generated floors, without an interface.
rules::World begun_world(content::Mode mode, const std::string& seed,
                         content::Background background = content::Background::watchman);
core::Secret hash_of(const rules::World& world);
/// Returns what is wrong with the world between two commands, or "" if nothing is.
std::string broken_invariant(const rules::World& world);

template <typename Id>
std::set<Id>& covered() {
  static std::set<Id> ids;
  return ids;
}

/// Stands in the place of a test's tags, and notes that the test is the scenario for these.
template <typename... Ids>
const char* covers(Ids... ids) {
  (covered<Ids>().insert(ids), ...);
  return "";
}

/// The numbers of the members that have no scenario.
template <typename Id>
std::vector<int> uncovered() {
  std::vector<int> missing;
  for (const Id id : content::all<Id>) {
    if (!covered<Id>().contains(id)) {
      missing.push_back(content::index(id));
    }
  }
  return missing;
}

}  // namespace gloam::testing
