#pragma once

#include <deque>

#include "game/engine/run/recorder.hpp"
#include "game/tools/bot/bot.hpp"

namespace gloam::tools {

/// Cheats as a player with a copy of the game could: on dying it takes some moves back and plays
/// otherwise. The log keeps no trace of it, and verifies.
class Rewinder {
 public:
  Rewinder(const protocol::Setup& setup, Rewinds rewinds)
      : whims_(setup.seed.world, "the bot's second thoughts"), rewinds_(rewinds) {}

  /// Call this before each of the bot's decisions.
  void remember(const engine::Recorder& recorder, const Bot& bot);
  bool would_undo(const ui::Game& game) const;
  /// Puts both back to before the death, and returns the keys of a random move to make instead.
  Bot::Keys undo(engine::Recorder& recorder, Bot& bot);

  int deaths_undone() const { return deaths_undone_; }

 private:
  struct Moment {
    engine::Run run;
    Bot bot;
    /// How many other moves have been tried from here.
    int tries = 0;
  };

  void forget_hopeless_moments();
  void forget_at_random(int death_turn);

  core::Stream whims_;
  Rewinds rewinds_;
  int deaths_undone_ = 0;
  std::deque<Moment> moments_;
  /// The more often it dies in one fight, the further back it may go at random.
  int deaths_in_fight_ = 0;
  int last_death_turn_ = 0;
};

}  // namespace gloam::tools
