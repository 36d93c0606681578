#include "game/engine/uses/verifying.hpp"

#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::engine {

protocol::Reply Verifying::answer(const protocol::Request& request) {
  protocol::Reply reply = follow(request);
  if (const auto map = reply.ending ? game().last_map() : std::nullopt) {
    reply.map = protocol::encode_difference(protocol::Screen(), *map);
  }
  return reply;
}

protocol::Reply Verifying::follow(const protocol::Request& request, std::optional<int> seat) {
  using protocol::RequestKind;
  if (request.kind != RequestKind::history && request.kind != RequestKind::events) {
    throw protocol::FormatError("this use does not take that request");
  }
  for (protocol::Reader in(request.body); !in.empty();) {
    run_.apply(protocol::read_event({in, in, in, in}));
  }
  protocol::Reply reply{.status = run_.status(seat),
                        .milestones = run_.take_milestones(),
                        .checkpoint = run_.take_checkpoint(),
                        .disagreement = run_.disagreement(),
                        .leave = game().wants_to_leave(seat.value_or(0))};
  if (request.kind == RequestKind::history) {
    reply.checkpoint.reset();  // it was already offered when these events were live
  }
  if (game().has_ended() && !std::exchange(has_sent_ending_, true)) {
    reply.ending = run_.ending();
  }
  return reply;
}

}  // namespace gloam::engine
