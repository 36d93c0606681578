#include "game/tools/duels/duels.hpp"

#include <algorithm>

#include "game/protocol/log/setup.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/turns/play.hpp"
#include "game/tools/bot/fighting.hpp"
#include "game/tools/bot/gear.hpp"
#include "game/tools/bot/study.hpp"

namespace gloam::tools {
namespace {

using rules::World;

constexpr int deepest_level = 20;
constexpr Point room_corner{14, 10};
constexpr Point champions_mark{4, 5};
constexpr Point monsters_mark{9, 5};

void enter_bare_room(World& world, int level) {
  const auto& stages = about(world.mode).stages;
  const auto* stage = std::find_if(stages.begin() + 1, stages.end(),
                                   [&](const content::Stage& one) { return one.depth == level; });
  rules::Actor player = world.player();
  player.at = champions_mark;
  world.floor() = {};
  world.floor().id = {rules::byte(stage - stages.begin()), stage->places[0]};
  world.floor().arrival = player.at;
  world.floor().map.fill(CellSet::box({1, 1}, room_corner), content::Terrain::floor);
  world.player() = player;
  rules::start_floor(world);
}

/// Plays what `choose` suggests until it has no more, or the rules refuse.
template <typename Choose>
void follow(World& world, const Build& build, Choose choose) {
  for (Choice next = choose(View(world), build);
       next && rules::play(world, *next) == rules::Refusal::none;) {
    next = choose(View(world), build);
  }
}

/// Gives the character the points and finds that the bot has on average, halfway through that
/// depth.
void grow_to(World& world, const Build& build, int level, core::Stream& rolls) {
  constexpr int points_a_floor = 8;
  constexpr int finds_a_floor = 14;
  for (int floor = 1; floor <= level; ++floor) {
    const int halves = floor == level ? 1 : 2;
    world.hero().points += points_a_floor * halves / 2;
    follow(world, build, learn_something);
    for (int find = 0; find < finds_a_floor * halves / 2; ++find) {
      content::Stack stack = content::make_item(rolls, floor);
      rules::identify(world.hero(), stack);
      if (is_gear(stack.category()) && stack.curse == content::Curse::none) {
        rules::stow(world.hero(), stack);
      }
    }
    follow(world, build, wear_something);
    std::ranges::replace_if(
        world.hero().pack, [](const content::Stack& stack) { return !stack.worn; },
        content::Stack{});
  }
  follow(world, build, sustain_something);
  rules::inspire(world, 100, std::nullopt);
  rules::Actor& player = world.player();
  player.shield = player[Attribute::shield];
  player.stamina = player[Attribute::stamina];
  player.health = player[Attribute::health];
}

void let_in(World& world, const DuelRow& row) {
  rules::Actor monster = rules::make_monster(row.kind, row.level, monsters_mark);
  if (monster[Attribute::aquatic] > 0) {
    world.floor().map.fill(world.floor().map.passable(), content::Terrain::shallow_water);
  }
  monster.has_fought = true;
  world.add_monster(monster);
  rules::start_floor(world);
  rules::alert(world, 1);
}

void fight_bout(World world, const Build& build, const DuelRow& row, Bouts& bouts) {
  constexpr int most_decisions = 120;
  let_in(world, row);
  const View view(world);
  const auto reserves = [&] {
    return view.self().shield + view.self().stamina + view.self().health;
  };
  const int whole = reserves();
  int least = whole;
  Memory memory;
  for (int turn = 0; turn < most_decisions && !world.is_over() && world.actor(1).is_alive();
       ++turn) {
    const Battle battle(view, memory);
    Choice move = dodge(view, battle);
    if (!move) {
      move = battle.threats > 0 ? fight(view, build, battle, memory)
                                : stalk(view, build, battle, memory);
    }
    if (!move || rules::play(world, *move) != rules::Refusal::none) {
      rules::play(world, {});
    }
    least = std::min(least, world.is_over() ? 0 : reserves());
  }
  ++bouts.fought;
  bouts.won += !world.is_over() && !world.actor(1).is_alive() ? 1 : 0;
  bouts.drawn += !world.is_over() && world.actor(1).is_alive() ? 1 : 0;
  bouts.lost_percents += 100 * (whole - least) / whole;
}

/// Each round builds a new character, so that no single lucky item skews a column.
void fight_round(std::vector<DuelRow>& rows, int level, content::Background background,
                 const protocol::Seed& seed) {
  core::Stream rolls(seed.world, "champion");
  const Build build(background, rolls);
  World world(content::Mode::descent, seed.world, seed.world);
  rules::begin(world, background, content::People::lastlighter);
  enter_bare_room(world, level);
  grow_to(world, build, level, rolls);
  for (DuelRow& row : rows) {
    if (row.level == level) {
      fight_bout(world, build, row, row.bouts[content::index(background)]);
    }
  }
}

}  // namespace

std::vector<DuelRow> fight_duels(const std::string& seed, int rounds, const Progress& progress) {
  constexpr int backgrounds = content::count_of<content::Background>;
  std::vector<DuelRow> rows;
  for (const content::Monster kind : content::all<content::Monster>) {
    if (!about(kind).haunts.empty() || about(kind).unique) {
      rows.push_back({kind, std::clamp(about(kind).level, 1, deepest_level)});
    }
  }
  std::ranges::stable_sort(rows, {}, &DuelRow::level);
  // No two jobs share a level and a background, so none writes where another does.
  const auto fight_all_rounds = [&](int job) {
    for (int round = 0; round < rounds; ++round) {
      fight_round(rows, 1 + job / backgrounds, static_cast<content::Background>(job % backgrounds),
                  protocol::seed_from_text(seed + '-' + std::to_string(job * rounds + round)));
    }
  };
  run_on_every_core(deepest_level * backgrounds, fight_all_rounds, progress);
  return rows;
}

}  // namespace gloam::tools
