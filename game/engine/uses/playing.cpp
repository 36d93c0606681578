#include "game/engine/uses/playing.hpp"

namespace gloam::engine {

Playing::Playing(const protocol::Setup& setup, const protocol::Fields& start)
    : follower_(setup),
      terminal_(start.text("term"), start.number("unicode") != 0),
      wants_aside_(start.number("aside") != 0) {
  picture_.adjust(start);
  if (start.number("spoken") != 0) {
    narrator_.emplace();
  }
}

protocol::Reply Playing::answer(const protocol::Request& request) {
  using protocol::RequestKind;
  const int seat = picture_.seat_in(follower_.run());
  protocol::Reply reply;
  std::optional<std::int64_t> frame;
  std::optional<protocol::Position> click;
  if (request.kind == RequestKind::display) {
    const auto display = protocol::Fields::decode(request.body);
    picture_.adjust(display);
    frame = frame_in(display);
    if (display.number("repaint") != 0) {
      terminal_.forget();
      if (narrator_) {
        narrator_->forget();
      }
    }
    if (display.has("click_column")) {
      click = {static_cast<int>(display.number("click_column")),
               static_cast<int>(display.number("click_row"))};
    }
  } else if (request.kind == RequestKind::animate) {
    reply = follower_.follow({RequestKind::events, request.body}, seat);
    reply.frames = narrator_ ? 0 : follower_.run().animation_frames(seat);
    frame = 0;
  } else {
    reply = follower_.follow(request, seat);
  }
  // The options are always sent after a history, because the host may remember different ones from
  // an earlier process.
  if (protocol::Fields options = follower_.game().options(seat);
      request.kind == RequestKind::history ||
      (request.kind != RequestKind::display && options != options_)) {
    reply.options = options_ = std::move(options);
  }
  if (request.kind == RequestKind::history) {
    return reply;
  }
  if (narrator_) {
    reply.output = narrator_->tell(picture_.narrate(follower_.run()));
    return reply;
  }
  reply.output = terminal_.paint(picture_.draw(follower_.run(), frame), options_);
  if (click || (wants_aside_ && frame.value_or(0) == 0)) {
    ui::Touch touch = picture_.touch(follower_.run(), click);
    for (const protocol::Key key : touch.keys) {
      reply.clicked_keys += protocol::encode_events(protocol::Log{protocol::key_event(key)});
    }
    reply.aside = wants_aside_ ? std::move(touch.aside) : protocol::Fields();
  }
  return reply;
}

}  // namespace gloam::engine
