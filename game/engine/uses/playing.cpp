#include "game/engine/uses/playing.hpp"

namespace gloam::engine {

Playing::Playing(const protocol::Setup& setup, const protocol::Fields& start)
    : follower_(setup), terminal_(start.text("term"), start.number("unicode") != 0) {
  picture_.adjust(start);
}

protocol::Reply Playing::answer(const protocol::Request& request) {
  using protocol::RequestKind;
  protocol::Reply reply;
  std::optional<std::int64_t> frame;
  if (request.kind == RequestKind::display) {
    const auto display = protocol::Fields::decode(request.body);
    picture_.adjust(display);
    frame = frame_in(display);
    if (display.number("repaint") != 0) {
      terminal_.forget();
    }
  } else if (request.kind == RequestKind::animate) {
    reply = follower_.follow({RequestKind::events, request.body});
    reply.frames = follower_.run().animation_frames();
    frame = 0;
  } else {
    reply = follower_.follow(request);
  }
  // The options are always sent after a history, because the host may remember different ones from
  // an earlier process.
  if (protocol::Fields options = follower_.game().options();
      request.kind == RequestKind::history ||
      (request.kind != RequestKind::display && options != options_)) {
    reply.options = options_ = std::move(options);
  }
  if (request.kind != RequestKind::history) {
    reply.output = terminal_.paint(picture_.draw(follower_.run(), frame), options_);
  }
  return reply;
}

}  // namespace gloam::engine
