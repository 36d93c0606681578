#include "daemon/lobby/pages/viewing/replay_page.hpp"

#include <algorithm>
#include <limits>

#include "daemon/engines/verifier/forced_end.hpp"
#include "daemon/guests/sandbox/short_runs.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/widgets/form_page.hpp"
#include "daemon/viewing/replay/recording_source.hpp"

namespace gloam::daemon {

void ReplayPage::on_shown() {
  if (id_.is_sitting()) {
    load_recording();
  } else {
    load_game();
  }
}

void ReplayPage::load_game() {
  EngineArchive& archive = viewing_.archive;
  fetch(
      Lane::downloads,
      [&archive, id = id_.number](sql::Connection& database) {
        return TimedGame(revealed_game(database, archive, id));
      },
      [this, &archive](TimedGame game) {
        admit_viewer();
        auto source =
            std::make_unique<LogSource>(session().loop(), archive.sandbox(), std::move(game),
                                        ReplayPlayer::picture_size(session().size()), first_step());
        source->viewer().share_time(workers());
        play(std::move(source));
      });
}

// Converting an imported recording is slow, so this stays out of the lane for lists.
void ReplayPage::load_recording() {
  fetch(
      Lane::downloads,
      [id = id_.number, reader = session().account(),
       &sandbox = viewing_.catalogue.sandbox()](sql::Connection& database) {
        const sql::GuestRecording about = visible_recording(database, id, reader);
        convert_recording(database, about,
                          std::bind_front(convert_ttyrec_in_sandbox, std::cref(sandbox)));
        return playable_recording(database, about);
      },
      [this](PlayableRecording recording) {
        admit_viewer();
        play(std::make_unique<RecordingSource>(workers(), std::move(recording), first_step(),
                                               session().account()));
      });
}

int ReplayPage::first_step() const {
  return start_ == Start::end ? std::numeric_limits<int>::max() : 0;
}

void ReplayPage::admit_viewer() {
  ticket_ = viewing_.limiter.admit_viewer(workers().requester(), Limiter::Viewing::extra);
}

void ReplayPage::play(std::unique_ptr<ReplaySource> source) {
  const ReplayPlayer::Options options{
      .starts_paused = start_ == Start::end,
      .may_take_over = source->log() != nullptr &&
                       !source->log()->viewer().game().engine.is_guest() && session().account()};
  player_.emplace(session().loop(), std::move(source), options, [this] {
    take_action();
    session().proceed();
  });
}

void ReplayPage::on_failure(const Failure& failure) {
  Page::on_failure(failure);
  if (!player_) {
    session().go_back();
  }
}

void ReplayPage::on_key(protocol::Key key) {
  player_->on_key(key);
  take_action();
}

void ReplayPage::take_action() {
  const ReplayPlayer::Action action = player_->take_action();
  if (action == ReplayPlayer::Action::leave) {
    session().go_back();
  } else if (action == ReplayPlayer::Action::take_over) {
    take_over();
  }
}

void ReplayPage::take_over() {
  fetch([account = *session().account()](
            sql::Connection& database) { return sql::own_unfinished_games(database, account); },
        [this, position = player_->position()](const sql::GameList& games) {
          const PlayRequest request{.fork = PlayRequest::Fork{id_.number, position}};
          const auto old = std::ranges::find(games, sql::practice_slot, &sql::GameSummary::slot);
          if (old == games.end()) {
            session().play(request);
          } else if (old->state == "live") {
            throw Refusal("another login is playing your practice game");
          } else {
            session().open(replacing_form(old->id, request));
          }
        });
}

std::unique_ptr<Page> ReplayPage::replacing_form(std::int64_t old_id, const PlayRequest& request) {
  return form(
      session(),
      {.title = "Replace your practice game?",
       .fields = {yes_field(fmt::format("You can have one at a time. This ends game {}.", old_id))},
       .work = [&archive = viewing_.archive, old_id, request](sql::Connection& database,
                                                              const FormPage::Answers&) {
         end_by_force(database, archive, old_id, "left for another practice game");
         return [request](Session& lobby) { lobby.play(request); };
       }});
}

void ReplayPage::on_resize() {
  if (player_) {
    player_->resize(session().size());
  }
}

// A recording can be panned in a small terminal, but an engine cannot draw for one.
void ReplayPage::draw(protocol::Screen& screen) {
  if (player_ && (id_.is_sitting() || !style::warn_if_too_small(screen))) {
    player_->draw(screen);
  }
}

}  // namespace gloam::daemon
