#include "game/engine/run/recorder.hpp"

namespace gloam::engine {

void Recorder::add(const protocol::Event& event) {
  record(event);
  if (const auto checkpoint = run_.take_checkpoint()) {
    record(protocol::checkpoint_event(*checkpoint, run_.events_applied()));
  }
}

void Recorder::go_back_to(const Run& earlier) {
  run_ = earlier;
  log_.resize(run_.events_applied());
}

protocol::Fields Recorder::result() const {
  return game().has_ended() ? run_.ending().result : protocol::Fields();
}

void Recorder::record(protocol::Event event) {
  run_.apply(event);
  log_.push_back(std::move(event));
}

}  // namespace gloam::engine
