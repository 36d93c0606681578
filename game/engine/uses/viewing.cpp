#include "game/engine/uses/viewing.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::engine {

protocol::Reply Viewing::answer(const protocol::Request& request) {
  using protocol::RequestKind;
  switch (request.kind) {
    case RequestKind::history:
      encoded_log_ += request.body;
      return {};
    case RequestKind::events:
      encoded_log_ += request.body;
      seek(protocol::most_events);
      break;
    case RequestKind::seek:
      seek(protocol::Fields::decode(request.body).number("events"));
      break;
    case RequestKind::display:
      picture_.adjust(protocol::Fields::decode(request.body));
      break;
    default:
      throw protocol::FormatError("this use does not take that request");
  }
  const protocol::Screen& screen = picture_.draw(place_.run.game());
  protocol::Reply reply{.cells = protocol::encode_difference(sent_, screen),
                        .status = place_.run.status()};
  sent_ = screen;
  return reply;
}

void Viewing::seek(std::int64_t events) {
  if (events < place_.run.events_applied()) {
    place_ = beginning_;
  }
  protocol::Reader in(std::string_view(encoded_log_).substr(place_.log_offset));
  while (!in.empty() && place_.run.events_applied() < events) {
    place_.run.apply(protocol::read_event({in, in, in, in}));
  }
  place_.log_offset = encoded_log_.size() - in.remaining();
}

}  // namespace gloam::engine
