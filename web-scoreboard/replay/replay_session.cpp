#include "web-scoreboard/replay/replay_session.hpp"

#include <utility>

#include "daemon/base/system/refusal.hpp"
#include "web-scoreboard/replay/replay_report.hpp"

namespace gloam::web {

ReplaySession::ReplaySession(daemon::Loop& loop, Socket& socket,
                             std::unique_ptr<daemon::ReplaySource> source,
                             daemon::Limiter::Ticket ticket, ReplayTimeouts timeouts)
    : socket_(socket), timeouts_(timeouts), ticket_(std::move(ticket)), ending_(loop) {
  cursor_.emplace(loop, std::move(source),
                  daemon::ReplayCursor::Callbacks{.on_frame = [this] { on_frame(); },
                                                  .on_end = [this] { wait_for_requests(); }});
}

void ReplaySession::on_message(std::string_view bytes, bool is_text) {
  if (!cursor_ || !cursor_->source().failure().empty()) {
    return;
  }
  try {
    if (!is_text) {
      throw daemon::Refusal("a message must be text");
    }
    apply_request(cursor_->log() != nullptr ? ReplayRequest::parse(bytes)
                                            : ReplayRequest::parse_for_recording(bytes));
  } catch (const daemon::Refusal& refusal) {
    end(refusal.what());
    return;
  }
  ++heard_;
  wait_for_requests();
  // After a move, the frame that follows is the answer.
  if (cursor_->source().has_arrived()) {
    report();
  }
}

void ReplaySession::on_drained() {
  if (cursor_ && owes_report_) {
    report();
  }
}

void ReplaySession::apply_request(const ReplayRequest& request) {
  using enum ReplayRequest::Kind;
  switch (request.kind) {
    case play:
      cursor_->play();
      break;
    case pause:
      cursor_->pause();
      break;
    case seek:
      cursor_->go_to(request.number);
      break;
    case turn:
      go_to_turn(request.number);
      break;
    case speed:
      cursor_->set_speed(request.number);
      break;
    case panel:
      cursor_->log()->viewer().show_panel(request.panel);
      break;
  }
}

void ReplaySession::go_to_turn(std::int64_t turn) {
  if (!cursor_->log()->can_seek_turn()) {
    throw daemon::Refusal("this game's engine cannot go to a turn");
  }
  cursor_->go_to_turn(turn);
}

void ReplaySession::on_frame() {
  if (const std::string failure = cursor_->source().failure(); !failure.empty()) {
    // The cursor is the caller, so it cannot be destroyed at once.
    ending_.start({}, [this, failure] { end(failure); });
    return;
  }
  // A long game takes a while to show, and that time must not count as the page's silence.
  if (!sent_) {
    wait_for_requests();
  }
  report();
}

// A page that is behind gets a later report, never a longer queue.
void ReplaySession::report() {
  owes_report_ = socket_.backlog() > 0 || !cursor_->source().knows_place();
  if (!owes_report_) {
    socket_.send_text(replay_report(*cursor_, heard_, sent_));
    sent_ = cursor_->source().screen();
  }
}

void ReplaySession::wait_for_requests() {
  ending_.start(cursor_->is_playing() ? timeouts_.playing : timeouts_.paused,
                [this] { end("resting"); });
}

// The viewer's ticket is released at once, however long the page takes to answer the close.
void ReplaySession::end(std::string_view reason) {
  ending_.cancel();
  cursor_.reset();
  ticket_.reset();
  socket_.close(reason);
}

}  // namespace gloam::web
