#include <algorithm>
#include <utility>

#include "game/content/creatures/monster.hpp"
#include "game/content/items/item.hpp"
#include "game/content/magic/spell.hpp"
#include "game/content/places/mode.hpp"
#include "game/content/places/place.hpp"
#include "game/ui/drawing/feature_looks.hpp"
#include "game/ui/help/listing.hpp"
#include "game/ui/help/lists.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/names.hpp"

namespace gloam::ui {
namespace {

void add_monster(Listing& page, const content::MonsterKind& kind) {
  std::string facts = fill(kind.unique ? "unique {}" : "{}", {family_name(kind.family)});
  for (const content::Place place : kind.haunts) {
    add_to_list(facts, about(place).name);
  }
  std::string ways = describe(kind.traits);
  for (const content::Tactic tactic : kind.tactics) {
    if (tactic != content::Tactic::cast) {
      add_to_list(ways, about(tactic).name);
    }
  }
  for (const content::Spell spell : kind.spells) {
    add_to_list(ways, fill("casts {}", {about(spell).name}));
  }
  if (kind.last_act) {
    add_to_list(ways, fill("{} when it dies", {about(*kind.last_act).name}));
  }
  page.entry(kind.symbol, fill("{} ({})", {kind.name, facts}), kind.description);
  if (!ways.empty()) {
    page.more(capitalised(ways) + ".");
  }
}

/// Returns "depths 1 to 4", or nothing for a place that is no branch.
std::string depths_of(content::Place place) {
  int first = 0;
  int last = 0;
  for (const content::Stage& stage : about(content::Mode::descent).stages) {
    if (stage.places.contains(place)) {
      first = first == 0 ? stage.depth : first;
      last = stage.depth;
    }
  }
  return about(place).role == content::Role::branch ? fill(" (depths {} to {})", {first, last})
                                                    : "";
}

}  // namespace

std::vector<std::string> list_monsters() {
  int deepest = 0;
  for (const content::Monster monster : content::all<content::Monster>) {
    deepest = std::max(deepest, about(monster).level);
  }
  Listing page;
  page.paragraph(
      "A monster is as strong as the floor that it is met on, and may stray from its own depth. "
      "Examine one for its numbers and the odds.");
  for (int level = 0; level <= deepest; ++level) {
    bool has_heading = false;
    for (const content::Monster monster : content::all<content::Monster>) {
      if (about(monster).level != level) {
        continue;
      }
      if (!std::exchange(has_heading, true)) {
        page.heading(fill("At home at depth {}", {level}));
      }
      add_monster(page, about(monster));
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_tactics() {
  Listing page;
  page.heading("Tactics");
  for (const content::Tactic tactic : content::all<content::Tactic>) {
    page.entry(about(tactic).name, about(tactic).description);
  }
  page.heading("Some come enhanced");
  for (const content::Rank rank : content::all<content::Rank>) {
    if (rank != content::Rank::common) {
      page.entry(about(rank).name, about(rank).description);
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_places() {
  using content::Role;
  constexpr std::array<std::pair<Role, std::string_view>, 3> groups{
      {{Role::branch, "The branches"},
       {Role::story, "Between the tiers"},
       {Role::delve, "Side delves"}}};
  Listing page;
  for (const auto& [role, title] : groups) {
    page.heading(title);
    for (const content::Place place : content::all<content::Place>) {
      if (about(place).role == role) {
        page.entry(fill("{}{}", {about(place).name, depths_of(place)}),
                   fill("{}.", {about(place).summary}));
      }
    }
  }
  return std::move(page).lines();
}

std::vector<std::string> list_terrain() {
  Listing page;
  page.heading("Terrain, as the map draws it in ASCII");
  for (const content::Terrain terrain : content::all<content::Terrain>) {
    page.entry(screen_symbol(terrain), about(terrain).name, about(terrain).description);
  }
  return std::move(page).lines();
}

}  // namespace gloam::ui
