#include "daemon/engines/host/questions.hpp"

#include <algorithm>

namespace gloam::daemon {

Question start_question(const protocol::Setup& setup, const protocol::Fields& more) {
  protocol::Fields fields = protocol::to_fields(setup);
  for (const auto& [name, value] : more) {
    fields.set(name, value);
  }
  return {{protocol::RequestKind::start, fields.encode()}};
}

Question seek_question(const Engine& engine, const protocol::Fields& goal) {
  return {{protocol::RequestKind::seek, goal.encode()},
          engine.is_guest() ? events_per_question : 0};
}

bool is_still_seeking(const Engine& engine, const protocol::Reply& reply) {
  return engine.is_guest() && reply.status.has("seeking");
}

std::vector<Question> history_questions(std::span<const protocol::Event> events,
                                        std::uint32_t piece_length) {
  std::vector<Question> questions;
  while (!events.empty()) {
    const auto piece = events.first(std::min<std::size_t>(events.size(), piece_length));
    questions.push_back({{protocol::RequestKind::history, protocol::encode_events(piece)},
                         static_cast<std::uint32_t>(piece.size())});
    events = events.subspan(piece.size());
  }
  return questions;
}

}  // namespace gloam::daemon
