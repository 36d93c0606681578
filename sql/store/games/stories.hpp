#pragma once

#include <optional>

#include "game/protocol/terminal/screen.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/leases.hpp"

namespace gloam::sql {

/// This is the limit for one game. Later milestones are not kept.
inline constexpr std::size_t most_milestones = 500;
inline constexpr std::size_t most_samples = 240;

struct Milestone {
  /// The kind is a word such as depth or unique.
  std::string kind;
  std::string text;
  std::int64_t turn = 0;
  /// The index of the event at which the milestone was reached.
  std::int64_t event = 0;
  /// A guest game's line for its own livelog. It is stored, but no story that is read has it.
  std::string line;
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
  /// These are in order. Before the verdict, they are what the playing engine claimed.
  std::vector<Milestone> milestones;
  /// There are at most 240, in order. The samples and the map are empty until the game is verified.
  std::vector<Sample> samples;
  /// The lines of the dump's map, in colour. Empty if the rules draw none.
  std::optional<protocol::Screen> map;
};

/// The story is empty while the game is withheld or private.
Story story_of(Connection& database, const GameSummary& game);

/// A milestone that a playing engine reports. A resumed game reports all of them again.
struct MilestoneClaim {
  Lease lease;
  /// The index among the game's milestones, from 0.
  std::uint32_t number = 0;
  Milestone milestone;
};

/// Skips the claims that are already stored, and those whose lease has been lost.
void save_claims(Connection& database, std::span<const MilestoneClaim> claims);

bool has_verified_story(Connection& database, std::int64_t game_id);
/// The game must have ended. The story replaces the milestones that were claimed.
void save_verified_story(Connection& database, std::int64_t game_id, const Story& story);

}  // namespace gloam::sql
