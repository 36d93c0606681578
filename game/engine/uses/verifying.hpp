#pragma once

#include "game/engine/run/run.hpp"
#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// Follows a log and reports what came of it.
class Verifying : public Use {
 public:
  explicit Verifying(const protocol::Setup& setup) : run_(setup) {}

  protocol::Reply answer(const protocol::Request& request) override;
  /// Does what `answer` does, but leaves out the map that goes with an ending.
  protocol::Reply follow(const protocol::Request& request, std::optional<int> seat = std::nullopt);

  const Run& run() const { return run_; }
  const ui::Game& game() const { return run_.game(); }

 private:
  Run run_;
  bool has_sent_ending_ = false;
};

}  // namespace gloam::engine
