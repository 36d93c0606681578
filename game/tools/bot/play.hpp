#pragma once

#include <optional>
#include <vector>

#include "game/content/creatures/background.hpp"
#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "game/protocol/wire/fields.hpp"
#include "game/tools/bot/policy.hpp"

namespace gloam::tools {

struct Player {
  Policy policy = Policy::careful;
  /// If this is empty, the seed chooses.
  std::optional<content::Background> background;
};

/// What a game showed of the tables, with a flag for each row.
struct Usage {
  std::vector<bool> monsters_met;
  std::vector<bool> items_seen;
  std::vector<bool> items_used;
  std::vector<bool> spells_used;
  std::vector<bool> skills_learned;
};

/// What a character ended with.
struct Standing {
  int spells = 0;
  /// Casts of each spell below depth 10.
  std::vector<int> deep_casts;
  /// Whether its oil, food or healing ever ran out.
  bool has_run_out = false;
};

struct PlayedGame {
  protocol::Log log;
  /// Its outcome is "quit" only if the bot got stuck.
  protocol::Fields result;
  std::string dump;
  Usage usage;
  Standing standing;
};

/// Plays a whole game through keys. The same setup gives the same game.
PlayedGame play_game(const protocol::Setup& setup, const Player& player = {});

struct RewoundGame {
  PlayedGame game;
  int deaths_undone = 0;
};

/// Plays a game as a cheat who undoes deaths.
RewoundGame play_with_rewinds(const protocol::Setup& setup, const Player& player, Rewinds rewinds);

}  // namespace gloam::tools
