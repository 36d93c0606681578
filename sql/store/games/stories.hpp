#pragma once

#include <optional>

#include "game/protocol/terminal/screen.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/leases.hpp"

namespace gloam::sql {

/// Of one game. Later milestones are not kept.
inline constexpr std::size_t most_milestones = 500;
inline constexpr std::size_t most_samples = 240;

struct Milestone {
  /// Such as depth or unique.
  std::string kind;
  std::string text;
  std::int64_t turn = 0;
  /// The index of the event that brought it.
  std::int64_t event = 0;
  bool operator==(const Milestone&) const = default;
};

/// The worst moment of a stretch of a game.
struct Sample {
  std::int64_t turn = 0;
  std::int64_t health = 0;
  std::int64_t max_health = 0;
  std::int64_t depth = 0;
  bool operator==(const Sample&) const = default;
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

/// Empty while the game is withheld, and until it has ended if its player refuses watchers.
Story story_of(Connection& database, const GameSummary& game);

/// What a playing engine says of its game. A resumed game says it all again.
struct MilestoneClaim {
  Lease lease;
  /// Among the game's milestones, from 0.
  std::uint32_t number = 0;
  Milestone milestone;
};

/// Passes over those that are stored already, and those whose lease has been lost.
void save_claims(Connection& database, std::span<const MilestoneClaim> claims);

bool has_verified_story(Connection& database, std::int64_t game_id);
/// Of an ended game, in place of what was claimed.
void save_verified_story(Connection& database, std::int64_t game_id, const Story& story);

}  // namespace gloam::sql
