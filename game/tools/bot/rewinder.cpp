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
  if (deaths_undone_ == most_deaths_) {
    return;
  }
  if (moments_.size() == most_moments) {
    moments_.pop_front();
  }
  moments_.push_back({recorder.run(), bot});
}

bool Rewinder::would_undo(const ui::Game& game) const {
  return game.has_died() && deaths_undone_ < most_deaths_ && !moments_.empty();
}

Bot::Keys Rewinder::undo(engine::Recorder& recorder, Bot& bot) {
  constexpr int turns_between_fights = 30;
  const int turn = recorder.game().turns();
  deaths_in_fight_ = turn > last_death_turn_ + turns_between_fights ? 1 : deaths_in_fight_ + 1;
  last_death_turn_ = turn;
  ++deaths_undone_;
  const int furthest = std::min(2 + deaths_in_fight_ / 4, static_cast<int>(moments_.size()));
  moments_.erase(moments_.end() - whims_.below(furthest), moments_.end());
  recorder.go_back_to(moments_.back().run);
  bot = moments_.back().bot;

  const View view = recorder.game().view();
  Bot::Keys keys = ui::keys_for(view, random_move(view, whims_));
  // It lifts the guard against held keys.
  keys.insert(keys.begin(), protocol::Key::escape);
  return keys;
}

}  // namespace gloam::tools
