#pragma once

#include <chrono>
#include <vector>

#include "daemon/guests/engine/life/screen_patterns.hpp"
#include "daemon/guests/pinned/pinned_program.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::guest_engine {

/// How far a game has come, as its screens and its own files tell. A player can make a game show
/// any text, so none of this goes into the result.
struct Progress {
  struct Milestone {
    std::string kind;
    std::string text;
    std::int64_t turn = 0;
    std::uint32_t event = 0;
    /// The line for the game's livelog.
    std::string line;
  };

  /// One event of one game.
  struct Moment {
    const daemon::Manifest& manifest;
    const std::string& player;
    std::uint32_t event = 0;
    std::chrono::seconds time{};
  };

  void read_screen(std::string_view rows, const Moment& moment);
  /// Takes the whole lines that the game has added to its own file of milestones.
  void read_livelog(std::string_view file, const Moment& moment);

  void add_to_status(protocol::Fields& status) const;
  protocol::Fields milestone_fields(std::size_t index) const;

  Figures figures;
  std::vector<Milestone> milestones;
  /// When the character was first seen.
  std::int64_t born_at = 0;
  std::uint64_t livelog_bytes = 0;
};

}  // namespace gloam::guest_engine
