#include "web-scoreboard/replay/replay_session.hpp"

#include <utility>

#include "daemon/system/refusal.hpp"
#include "web-scoreboard/replay/replay_report.hpp"

namespace gloam::web {

ReplaySession::ReplaySession(const daemon::Workers& workers, const daemon::Sandbox& sandbox,
                             Socket& socket, LoadedReplay replay, ReplayPatience patience)
    : socket_(socket),
      patience_(patience),
      ticket_(std::move(replay.ticket)),
      ending_(workers.loop()) {
  const int step = replay.start.step_on(replay.timeline);
  transport_.emplace(workers.loop(), sandbox, std::move(replay.game), std::move(replay.timeline),
                     protocol::standard_size, step,
                     daemon::Transport::Callbacks{.on_frame = [this] { on_frame(); },
                                                  .on_end = [this] { wait_for_orders(); }});
  transport_->viewer().share_time(workers);
  if (replay.start.turn) {
    go_to_turn(*replay.start.turn);
  }
}

void ReplaySession::on_message(std::string_view bytes, bool is_text) {
  if (!transport_ || transport_->viewer().has_given_up()) {
    return;
  }
  try {
    if (!is_text) {
      throw daemon::Refusal("a message must be text");
    }
    obey(ReplayOrder::parse(bytes));
  } catch (const daemon::Refusal& refusal) {
    end(refusal.what());
    return;
  }
  ++heard_;
  wait_for_orders();
  // After a move, the frame that follows is the answer.
  if (transport_->viewer().has_arrived()) {
    report();
  }
}

void ReplaySession::on_drained() {
  if (transport_ && owes_report_) {
    report();
  }
}

// None of these waits or queues: the viewer keeps only the last wish of each kind.
void ReplaySession::obey(const ReplayOrder& order) {
  using enum ReplayOrder::Kind;
  switch (order.kind) {
    case play:
      if (transport_->knows_place() && transport_->is_at_end()) {
        transport_->go_to_step(0);
      }
      transport_->set_paused(false);
      break;
    case pause:
      transport_->set_paused(true);
      break;
    case seek:
      transport_->set_paused(true);
      transport_->go_to_step(order.number);
      break;
    case turn:
      go_to_turn(order.number);
      break;
    case speed:
      transport_->change_speed(order.number - transport_->speed_notch());
      break;
    case panel:
      transport_->viewer().show_panel(order.panel);
      break;
  }
}

void ReplaySession::go_to_turn(std::int64_t turn) {
  if (!transport_->viewer().game().engine.has_feature("seek_turn")) {
    throw daemon::Refusal("this game's engine cannot go to a turn");
  }
  transport_->set_paused(true);
  transport_->go_to_turn(turn);
}

void ReplaySession::on_frame() {
  if (transport_->viewer().has_given_up()) {
    // Not at once, since the transport is the caller.
    ending_.start({}, [this] { end("this game's engine keeps failing"); });
    return;
  }
  // A long game takes a while to show, and that is not the page's silence.
  if (!sent_) {
    wait_for_orders();
  }
  report();
}

// A page that is behind gets a later report, never a longer queue.
void ReplaySession::report() {
  owes_report_ = socket_.backlog() > 0 || !transport_->knows_place();
  if (!owes_report_) {
    socket_.send_text(replay_report(*transport_, heard_, sent_));
    sent_ = transport_->viewer().screen();
  }
}

void ReplaySession::wait_for_orders() {
  ending_.start(transport_->is_playing() ? patience_.playing : patience_.paused,
                [this] { end("resting"); });
}

// The engine goes at once, however long the page takes to answer the close.
void ReplaySession::end(std::string_view reason) {
  ending_.cancel();
  transport_.reset();
  ticket_.reset();
  socket_.close(reason);
}

}  // namespace gloam::web
