#include "daemon/engines/host/game_so_far.hpp"

#include <algorithm>

namespace gloam::daemon {

void LogSurvey::extend(std::string_view encoded_events) {
  for (protocol::Reader in(encoded_events); !in.empty(); ++event_count) {
    const protocol::Event event = protocol::read_event({in, in, in, in});
    centiseconds_since_clock += event.delay_cs;
    if (event.voids_all_since()) {
      voided_runs.emplace_back(event.value, event_count);
    } else if (event.kind == protocol::EventKind::voided) {
      voided.insert(event.value);
    } else if (event.kind == protocol::EventKind::clock) {
      clock = event.data;
      centiseconds_since_clock = 0;
    } else if (event.kind == protocol::EventKind::detach) {
      has_moves_since_detach = false;
    } else if (!is_safe_to_skip(event.kind) && event.kind != protocol::EventKind::attach) {
      has_moves_since_detach = true;
    }
  }
}

bool LogSurvey::is_void(std::uint32_t index, protocol::EventKind kind) const {
  return voided.contains(index) || (kind != protocol::EventKind::file &&
                                    std::ranges::any_of(voided_runs, [&](const auto& run) {
                                      return index >= run.first && index < run.second;
                                    }));
}

Question LogCursor::next_of_state(const GameSoFar& game) {
  constexpr std::size_t piece_bytes = 1 << 20;
  const std::string piece = resume_point_->state.substr(state_bytes_sent_, piece_bytes);
  state_bytes_sent_ += piece.size();
  if (piece.empty()) {
    protocol::Reader in(game.encoded_log);
    for (; events_ < resume_point_->event_count; ++events_) {
      protocol::read_event({in, in, in, in});
    }
    bytes_ = game.encoded_log.size() - in.remaining();
    resume_point_.reset();
  }
  return {{protocol::RequestKind::resume, piece}};
}

Question LogCursor::advance(const GameSoFar& game, protocol::RequestKind kind, std::uint32_t end) {
  if (resume_point_) {
    return next_of_state(game);
  }
  protocol::Reader in(std::string_view(game.encoded_log).substr(bytes_));
  protocol::Log piece;
  for (; events_ < end; ++events_) {
    piece.push_back(protocol::read_event({in, in, in, in}));
    if (game.survey->is_void(events_, piece.back().kind)) {
      piece.back() = {
          .kind = protocol::EventKind::voided, .delay_cs = piece.back().delay_cs, .value = events_};
    }
  }
  bytes_ = game.encoded_log.size() - in.remaining();
  return {{kind, protocol::encode_events(piece)}, static_cast<std::uint32_t>(piece.size())};
}

}  // namespace gloam::daemon
