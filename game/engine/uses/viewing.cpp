#include "game/engine/uses/viewing.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::engine {

protocol::Reply Viewing::answer(const protocol::Request& request) {
  using protocol::RequestKind;
  protocol::Reply reply;
  switch (request.kind) {
    case RequestKind::history:
      reply.milestones = tape_.append(request.body);
      reply.status = tape_.at_end().status();
      return reply;
    case RequestKind::events:
      reply.milestones = tape_.append(request.body);
      tape_.follow();
      break;
    case RequestKind::seek:
      if (const auto goal = protocol::Fields::decode(request.body); goal.has("turn")) {
        tape_.seek_turn(goal.number("turn"));
      } else {
        tape_.seek_events(goal.number("events"));
      }
      break;
    case RequestKind::display:
      picture_.adjust(protocol::Fields::decode(request.body));
      break;
    default:
      throw protocol::FormatError("this use does not take that request");
  }
  const protocol::Screen& screen = picture_.draw(tape_.at_chosen().game());
  reply.cells = protocol::encode_difference(sent_, screen);
  reply.status = tape_.at_chosen().status();
  sent_ = screen;
  return reply;
}

}  // namespace gloam::engine
