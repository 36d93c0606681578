#include "game/ui/records/achievements.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "game/content/magic/skill.hpp"
#include "game/content/story/phrase.hpp"

namespace gloam::ui {
namespace {

using content::Mode;
using rules::EventKind;
using rules::HeroCounts;
using rules::Outcome;
using rules::World;

bool is_descent(const World& world) { return world.mode == Mode::descent; }

template <int Depth>
bool reached(const World& world) {
  return is_descent(world) && world.hero().deepest >= Depth;
}

template <Mode InMode>
bool won(const World& world) {
  return world.mode == InMode && world.fate().outcome == Outcome::won;
}

bool won_below(const World& world) { return won<Mode::descent>(world) || won<Mode::sprint>(world); }

template <int HeroCounts::*Count>
bool won_without(const World& world) {
  return won_below(world) && world.hero().deeds.*Count == 0;
}

template <int HeroCounts::*Count, int Least>
bool counts(const World& world) {
  return world.hero().deeds.*Count >= Least;
}

template <EventKind Kind, int Least>
bool happened(const World& world) {
  return std::ranges::count(world.timeline(), Kind, &rules::Event::kind) >= Least;
}

int kills(const World& world) {
  return std::accumulate(world.hero().kills.begin(), world.hero().kills.end(), 0);
}

auto languages_known(const World& world) {
  return std::ranges::count_if(world.hero().languages,
                               [](int known) { return known >= content::fluent; });
}

auto schools_learned(const World& world, bool to_the_top) {
  rules::ForEach<bool, content::School> learned{};
  for (const content::Skill skill : content::all<content::Skill>) {
    if (world.hero().skills[content::index(skill)] && (!to_the_top || about(skill).is_capstone())) {
      learned[content::index(about(skill).school)] = true;
    }
  }
  return std::ranges::count(learned, true);
}

auto delves_visited(const World& world) {
  rules::ForEach<bool, content::Place> visited{};
  for (const rules::Event& event : world.timeline()) {
    if (event.kind == EventKind::arrived) {
      visited[event.detail] =
          about(static_cast<content::Place>(event.detail)).role == content::Role::delve;
    }
  }
  return std::ranges::count(visited, true);
}

bool earns_ember_bearer(const World& world) { return is_descent(world) && world.hero().has_ember; }

bool earns_so_near(const World& world) {
  return world.hero().has_ember && world.fate().outcome == Outcome::died;
}

bool earns_early_dawn(const World& world) {
  return won<Mode::descent>(world) && world.turns() <= 10'000;
}

bool earns_quick_errand(const World& world) {
  return won<Mode::sprint>(world) && world.turns() <= 1'500;
}

bool earns_thrifty(const World& world) { return reached<10>(world) && !world.hero().has_run_out; }

bool earns_last_drop(const World& world) { return won_below(world) && world.hero().oil == 0; }

bool earns_creature_of_the_night(const World& world) {
  return reached<10>(world) && 5 * world.hero().deeds.turns_veiled >= 4 * world.turns();
}

bool earns_nothing_to_hide(const World& world) {
  return reached<5>(world) && world.hero().deeds.turns_veiled == 0;
}

bool earns_steady_nerves(const World& world) {
  return reached<10>(world) && world.hero().deeds.shades_raised == 0;
}

bool earns_bilingual(const World& world) { return languages_known(world) >= 2; }

bool earns_polyglot(const World& world) { return languages_known(world) >= 4; }

bool earns_master(const World& world) { return schools_learned(world, true) > 0; }

bool earns_dabbler(const World& world) {
  return schools_learned(world, false) == content::count_of<content::School>;
}

bool earns_self_made(const World& world) {
  return won<Mode::descent>(world) && world.hero().deeds.gold_spent == 0;
}

bool earns_merciful(const World& world) { return won<Mode::descent>(world) && kills(world) < 100; }

bool earns_by_a_thread(const World& world) {
  return world.fate().outcome == Outcome::won &&
         10 * world.player().health <= world.player()[content::Attribute::health];
}

bool earns_wayfarer(const World& world) { return delves_visited(world) >= 3; }

constexpr auto achievement_table = std::to_array<Achievement>({
    {"toll-paid", "Reach depth 5 of the descent.", reached<5>},
    {"halfway", "Reach depth 10 of the descent.", reached<10>},
    {"far-from-home", "Reach depth 15 of the descent.", reached<15>},
    {"rock-bottom", "Reach depth 20 of the descent.", reached<20>},
    {"ember-bearer", "Take the ember in the descent.", earns_ember_bearer},
    {"daybreak", "Light the beacon.", won<Mode::descent>},
    {"so-near", "Die while carrying the ember.", earns_so_near},
    {"sprinter", "Win a sprint.", won<Mode::sprint>},
    {"champion", "Win the arena.", won<Mode::arena>},
    {"early-dawn", "Light the beacon within 10,000 turns.", earns_early_dawn},
    {"quick-errand", "Win a sprint within 1,500 turns.", earns_quick_errand},
    {"thrifty", "Reach depth 10 and never run out of oil, food or healing.", earns_thrifty},
    {"last-drop", "Win a descent or a sprint with no oil left.", earns_last_drop},
    {"creature-of-the-night", "Reach depth 10, veiled for four turns in five.",
     earns_creature_of_the_night},
    {"nothing-to-hide", "Reach depth 5 without ever being veiled.", earns_nothing_to_hide},
    {"lamplighter", "Light 20 braziers.", counts<&HeroCounts::braziers_lit, 20>},
    {"haunted", "Let your dread take shape five times.", counts<&HeroCounts::shades_raised, 5>},
    {"steady-nerves", "Reach depth 10 without your dread taking shape.", earns_steady_nerves},
    {"light-fingered", "Slip past 30 monsters.", counts<&HeroCounts::slipped_past, 30>},
    {"rumour", "Slip past 100 monsters.", counts<&HeroCounts::slipped_past, 100>},
    {"smooth-talker", "Talk an enemy round.", counts<&HeroCounts::parleys_won, 1>},
    {"silver-tongue", "Talk 15 enemies round.", counts<&HeroCounts::parleys_won, 15>},
    {"bilingual", "Know half of two languages.", earns_bilingual},
    {"polyglot", "Know half of four languages.", earns_polyglot},
    {"giant-killer", "Slay a unique monster.", counts<&HeroCounts::uniques_slain, 1>},
    {"name-taker", "Slay six unique monsters.", counts<&HeroCounts::uniques_slain, 6>},
    {"naturalist", "Overcome 60 kinds of creature.", counts<&HeroCounts::kinds_overcome, 60>},
    {"hired-hand", "Claim a bounty.", counts<&HeroCounts::bounties_paid, 1>},
    {"guild-favourite", "Claim three bounties.", counts<&HeroCounts::bounties_paid, 3>},
    {"vault-breaker", "Enter eight vaults.", happened<EventKind::entered_vault, 8>},
    {"hard-choice", "Take one of a vault's three gifts.", counts<&HeroCounts::gifts_chosen, 1>},
    {"one-of-a-kind", "Find an artefact.", happened<EventKind::found_artefact, 1>},
    {"curator", "Find four artefacts.", happened<EventKind::found_artefact, 4>},
    {"big-spender", "Spend 1,500 gold.", counts<&HeroCounts::gold_spent, 1'500>},
    {"mender", "Close a zone.", happened<EventKind::zone_closed, 1>},
    {"host", "Bargain with the Weaver.", counts<&HeroCounts::offerings, 1>},
    {"threadbare", "Bargain with the Weaver three times.", counts<&HeroCounts::offerings, 3>},
    {"changeling", "Become one of another people.", happened<EventKind::changed_people, 1>},
    {"not-today", "Have a death turned back.", counts<&HeroCounts::deaths_cheated, 1>},
    {"master", "Learn a capstone.", earns_master},
    {"dabbler", "Learn from all six schools.", earns_dabbler},
    {"pallbearer", "Take up a lantern of the dead.", happened<EventKind::lantern_taken, 1>},
    {"homecoming", "Carry a lantern of the dead home.", happened<EventKind::window_lit, 1>},
    {"plain-steel", "Win a descent or a sprint without casting a spell.",
     won_without<&HeroCounts::spells_cast>},
    {"clean-hands", "Win a descent or a sprint without striking a blow.",
     won_without<&HeroCounts::blows_struck>},
    {"teetotal", "Win a descent or a sprint without a potion, scroll or wand.",
     won_without<&HeroCounts::items_used>},
    {"self-made", "Light the beacon without buying anything.", earns_self_made},
    {"merciful", "Light the beacon with fewer than 100 kills.", earns_merciful},
    {"by-a-thread", "Win with a tenth of your health or less.", earns_by_a_thread},
    {"wayfarer", "Visit all three kinds of side delve.", earns_wayfarer},
});

}  // namespace

std::span<const Achievement> achievements() { return achievement_table; }

}  // namespace gloam::ui
