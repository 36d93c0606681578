#pragma once

#include "game/engine/run/run.hpp"

namespace gloam::engine {

/// Plays a game in this process, and keeps the log that a server would.
class Recorder {
 public:
  explicit Recorder(const protocol::Setup& setup) : run_(setup) {}

  void add(const protocol::Event& event);
  void press(protocol::Key key, std::uint32_t delay_cs) { add(protocol::key_event(key, delay_cs)); }
  void look_through(int seat) { run_.look_through(seat); }
  /// Discards everything after `earlier`, which must be a copy of what `run()` once returned.
  void go_back_to(const Run& earlier);

  const Run& run() const { return run_; }
  const ui::Game& game() const { return run_.game(); }
  const protocol::Log& log() const { return log_; }
  /// Returns empty until the game has ended.
  protocol::Fields result() const;

 private:
  void record(protocol::Event event);

  Run run_;
  protocol::Log log_;
};

}  // namespace gloam::engine
