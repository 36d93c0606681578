#include "game/engine/uses/testing_luck.hpp"

namespace gloam::engine {

protocol::Reply TestingLuck::answer(const protocol::Request& request) {
  if (request.kind != protocol::RequestKind::history) {
    throw protocol::FormatError("this use does not take that request");
  }
  protocol::Reply reply;
  for (const protocol::Event& event : protocol::decode_events(request.body)) {
    if (const auto risk = test_.apply(event)) {
      reply.milestones.push_back({{"kind", "risk"},
                                  {"event", std::to_string(risk->event)},
                                  {"turn", std::to_string(risk->turn)},
                                  {"survivals", std::to_string(risk->survivals)}});
    }
  }
  reply.status = test_.run().status();
  reply.status.set("dangerous_commands", test_.commands_tried());
  reply.disagreement = test_.run().disagreement();
  return reply;
}

}  // namespace gloam::engine
