#include "daemon/lobby/pages/replay_page.hpp"

#include <algorithm>

#include "daemon/lobby/look.hpp"

namespace gloam::daemon {

void ReplayPage::on_shown() {
  const Services& services = visit().services();
  fetch(
      Lane::downloads,
      [&archive = services.archive, id = game_id_](sql::Connection& database) {
        GameSoFar game = revealed_game(database, archive, id);
        Timeline timeline(game.encoded_log);
        return std::pair(std::move(game), std::move(timeline));
      },
      [this, &services](std::pair<GameSoFar, Timeline> loaded) {
        ticket_ = services.gate.admit_viewer(workers().requester(), Gate::Viewing::extra);
        playback_.emplace(
            services.loop, services.archive.sandbox(), std::move(loaded.first), visit().size(),
            Playback::Options{.may_take_over = visit().account().has_value()},
            [this] {
              grant_wish();
              visit().proceed();
            },
            std::move(loaded.second));
        playback_->share_time(workers());
      });
}

void ReplayPage::on_failure(const Failure& failure) {
  Page::on_failure(failure);
  if (!playback_) {
    visit().go_back();
  }
}

void ReplayPage::on_key(protocol::Key key) {
  playback_->on_key(key);
  grant_wish();
}

void ReplayPage::grant_wish() {
  const Playback::Wish wish = playback_->take_wish();
  if (wish == Playback::Wish::leave) {
    visit().go_back();
  } else if (wish == Playback::Wish::take_over) {
    take_over();
  }
}

// Asked first, so that the usual refusal does not cost the place in the replay.
void ReplayPage::take_over() {
  fetch([account = *visit().account()](
            sql::Connection& database) { return sql::unfinished_games_of(database, account); },
        [this, position = playback_->position()](const sql::GameList& games) {
          if (std::ranges::count(games, sql::practice_slot, &sql::GameSummary::slot) > 0) {
            throw Refusal("you have another practice game; finish it first");
          }
          visit().play({.fork = PlayRequest::Fork{game_id_, position}});
        });
}

void ReplayPage::on_resize() {
  if (playback_) {
    playback_->resize(visit().size());
  }
}

void ReplayPage::draw(protocol::Screen& screen) {
  if (playback_ && !look::asks_for_room(screen)) {
    playback_->draw(screen);
  }
}

}  // namespace gloam::daemon
