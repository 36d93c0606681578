#include "game/engine/uses/playing.hpp"

namespace gloam::engine {

Playing::Playing(const protocol::Setup& setup, const protocol::Fields& start)
    : follower_(setup), terminal_(start.text("term"), start.number("unicode") != 0) {
  picture_.adjust(start);
}

protocol::Reply Playing::answer(const protocol::Request& request) {
  using protocol::RequestKind;
  protocol::Reply reply;
  if (request.kind == RequestKind::display) {
    const auto display = protocol::Fields::decode(request.body);
    picture_.adjust(display);
    if (display.number("repaint") != 0) {
      terminal_.forget();
    }
  } else {
    reply = follower_.answer(request);
  }
  if (request.kind != RequestKind::history) {
    reply.output = terminal_.paint(picture_.draw(follower_.game()));
  }
  return reply;
}

}  // namespace gloam::engine
