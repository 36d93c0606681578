#pragma once

#include <optional>

#include "game/protocol/terminal/screen.hpp"
#include "sql/store/game_lists.hpp"

namespace gloam::sql {

struct Milestone {
  /// Such as depth or unique.
  std::string kind;
  std::string text;
  std::int64_t turn = 0;
  /// The index of the event that brought it.
  std::int64_t event = 0;
};

/// The worst moment of a stretch of a game.
struct Sample {
  std::int64_t turn = 0;
  std::int64_t health = 0;
  std::int64_t max_health = 0;
  std::int64_t depth = 0;
};

/// What is known of a game's course without starting an engine.
struct Story {
  /// In order. Before the verdict, they are what the playing engine claimed.
  std::vector<Milestone> milestones;
  /// At most 240, in order. These two are empty until the game is verified.
  std::vector<Sample> samples;
  /// The lines of the dump's map, in colour. Empty if the rules draw none.
  std::optional<protocol::Screen> map;
};

Story story_of(Connection& database, const GameSummary& game);

}  // namespace gloam::sql
