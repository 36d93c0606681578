#include "game/tools/bot/rewinder.hpp"

#include <algorithm>

#include "game/core/random/pick.hpp"
#include "game/ui/input/keys_for.hpp"

namespace gloam::tools {
namespace {

/// A step, a blow or a wait.
Command random_move(const View& view, core::Stream& whims) {
  const Point here = view.self().at;
  CellSet cells;
  cells.set(here, true);
  cells = cells.grown() & view.known_passable() & ~view.hazards();
  cells.set(here, true);
  const Point cell = core::pick_cell(cells, whims);
  return cell == here ? Command{} : Command{.verb = Verb::step, .target = cell};
}

}  // namespace

void Rewinder::remember(const engine::Recorder& recorder, const Bot& bot) {
  constexpr std::size_t most_moments = 64;
  if (deaths_undone_ == rewinds_.most_deaths) {
    return;
  }
  if (moments_.size() == most_moments) {
    moments_.pop_front();
  }
  moments_.push_back({recorder.run(), bot});
}

bool Rewinder::would_undo(const ui::Game& game) const {
  return game.has_died() && deaths_undone_ < rewinds_.most_deaths && !moments_.empty();
}

Bot::Keys Rewinder::undo(engine::Recorder& recorder, Bot& bot) {
  ++deaths_undone_;
  if (rewinds_.far) {
    forget_at_random(recorder.game().turns());
  } else {
    forget_hopeless_moments();
  }
  recorder.go_back_to(moments_.back().run);
  bot = moments_.back().bot;

  const View view = recorder.game().view();
  Bot::Keys keys = ui::keys_for(view, random_move(view, whims_));
  // Esc lifts the guard against held keys.
  keys.insert(keys.begin(), protocol::Key::escape);
  return keys;
}

void Rewinder::forget_hopeless_moments() {
  constexpr int tries_per_moment = 3;
  while (moments_.size() > 1 && moments_.back().tries >= tries_per_moment) {
    moments_.pop_back();
  }
  ++moments_.back().tries;
}

void Rewinder::forget_at_random(int death_turn) {
  constexpr int turns_between_fights = 30;
  const bool is_new_fight = death_turn > last_death_turn_ + turns_between_fights;
  deaths_in_fight_ = is_new_fight ? 1 : deaths_in_fight_ + 1;
  last_death_turn_ = death_turn;
  const int furthest = std::min(1 + deaths_in_fight_, static_cast<int>(moments_.size()));
  moments_.erase(moments_.end() - whims_.below(furthest), moments_.end());
}

}  // namespace gloam::tools
