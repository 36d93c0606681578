#include "web-scoreboard/guests/recording_session.hpp"

#include <fmt/core.h>

#include <utility>

#include "web-scoreboard/screens/screen_patch.hpp"

namespace gloam::web {
namespace {

std::string recording_report(const daemon::Projector& projector, std::int64_t heard,
                             const std::optional<protocol::Screen>& shown) {
  const protocol::Screen nothing({0, 0});
  return fmt::format(R"({{"heard":{},"controls":{{"step":{},"playing":{},"speed":{}}},)"
                     R"("scene":{{"step":{},"milliseconds":{}}},"outline":{},"screen":{}}})",
                     heard, projector.frame(), projector.is_playing(), projector.speed_notch(),
                     projector.shown_frame(), projector.time().count(),
                     shown ? "null" : fmt::format(R"({{"length":{}}})", projector.last_frame()),
                     screen_patch(shown ? *shown : nothing, projector.screen()));
}

}  // namespace

RecordingSession::RecordingSession(const daemon::Workers& workers, Socket& socket,
                                   LoadedRecording loaded, ReplayPatience patience)
    : socket_(socket),
      patience_(patience),
      ticket_(std::move(loaded.ticket)),
      ending_(workers.loop()) {
  projector_.emplace(workers, std::move(loaded.recording), loaded.frame, [this] { on_change(); });
}

void RecordingSession::on_message(std::string_view bytes, bool is_text) {
  if (!projector_ || !projector_->failure().empty()) {
    return;
  }
  try {
    if (!is_text) {
      throw daemon::Refusal("a message must be text");
    }
    obey(ReplayOrder::parse_for_recording(bytes));
  } catch (const daemon::Refusal& refusal) {
    end(refusal.what());
    return;
  }
  ++heard_;
  wait_for_orders();
  // After a move, the frame that follows is the answer.
  if (projector_->has_arrived()) {
    report();
  }
}

void RecordingSession::on_drained() {
  if (projector_ && owes_report_) {
    report();
  }
}

// None of these waits or queues: the projector keeps only the last wish.
void RecordingSession::obey(const ReplayOrder& order) {
  using enum ReplayOrder::Kind;
  if (order.kind == speed) {
    projector_->change_speed(order.number - projector_->speed_notch());
    return;
  }
  if (order.kind == seek) {
    projector_->go_to(order.number);
  } else if (order.kind == play && projector_->frame() == projector_->last_frame()) {
    projector_->go_to(0);
  }
  projector_->set_paused(order.kind != play);
}

void RecordingSession::on_change() {
  if (!projector_->failure().empty()) {
    // Not at once, since the projector is the caller.
    ending_.start({}, [this, reason = projector_->failure()] { end(reason); });
    return;
  }
  if (!sent_ || was_playing_ != projector_->is_playing()) {
    wait_for_orders();
  }
  report();
}

// A page that is behind gets a later report, never a longer queue.
void RecordingSession::report() {
  owes_report_ = socket_.backlog() > 0;
  if (!owes_report_) {
    socket_.send_text(recording_report(*projector_, heard_, sent_));
    sent_ = projector_->screen();
  }
}

void RecordingSession::wait_for_orders() {
  was_playing_ = projector_->is_playing();
  ending_.start(was_playing_ ? patience_.playing : patience_.paused, [this] { end("resting"); });
}

// The place goes at once, however long the page takes to answer the close.
void RecordingSession::end(std::string_view reason) {
  ending_.cancel();
  projector_.reset();
  ticket_.reset();
  socket_.close(reason);
}

}  // namespace gloam::web
