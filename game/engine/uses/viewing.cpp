#include "game/engine/uses/viewing.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::engine {

protocol::Reply Viewing::answer(const protocol::Request& request) {
  using protocol::RequestKind;
  protocol::Reply reply;
  bool animates = request.kind == RequestKind::animate;
  std::optional<std::int64_t> frame;
  switch (request.kind) {
    case RequestKind::history:
      reply.milestones = seekable_run_.append(request.body);
      reply.status = seekable_run_.at_end().status();
      return reply;
    case RequestKind::events:
    case RequestKind::animate:
      reply.milestones = seekable_run_.append(request.body);
      seekable_run_.follow();
      break;
    case RequestKind::seek:
      if (const auto goal = protocol::Fields::decode(request.body); goal.has("turn")) {
        seekable_run_.seek_turn(goal.number("turn"));
      } else {
        seekable_run_.seek_events(goal.number("events"));
        animates = goal.number("animate") != 0;
      }
      break;
    case RequestKind::display: {
      const auto display = protocol::Fields::decode(request.body);
      picture_.adjust(display);
      frame = frame_in(display);
      break;
    }
    default:
      throw protocol::FormatError("this use does not take that request");
  }
  if (animates) {
    reply.frames =
        seekable_run_.at_chosen().animation_frames(picture_.seat_in(seekable_run_.at_chosen()));
    frame = 0;
  }
  const protocol::Screen& screen = picture_.draw(seekable_run_.at_chosen(), frame);
  reply.cells = protocol::encode_difference(sent_, screen);
  reply.status = seekable_run_.at_chosen().status();
  sent_ = screen;
  return reply;
}

}  // namespace gloam::engine
