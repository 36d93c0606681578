#pragma once

#include <deque>

#include "game/engine/run/recorder.hpp"
#include "game/tools/bot/bot.hpp"

namespace gloam::tools {

/// Cheats as a player with a copy of the game could: on dying it takes some moves back and plays
/// otherwise. The log keeps no trace of it, and verifies.
class Rewinder {
 public:
  Rewinder(const protocol::Setup& setup, int most_deaths)
      : whims_(setup.seed.world, "the bot's second thoughts"), most_deaths_(most_deaths) {}

  /// Before each of the bot's decisions.
  void remember(const engine::Recorder& recorder, const Bot& bot);
  bool would_undo(const ui::Game& game) const;
  /// Puts both back to before the death, and returns the keys of a random move to make instead.
  Bot::Keys undo(engine::Recorder& recorder, Bot& bot);

  int deaths_undone() const { return deaths_undone_; }

 private:
  struct Moment {
    engine::Run run;
    Bot bot;
  };

  core::Stream whims_;
  int most_deaths_;
  int deaths_undone_ = 0;
  std::deque<Moment> moments_;
  /// The more often it dies in one fight, the further back it may go.
  int deaths_in_fight_ = 0;
  int last_death_turn_ = 0;
};

}  // namespace gloam::tools
