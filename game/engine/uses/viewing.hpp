#pragma once

#include "game/engine/run/tape.hpp"
#include "game/engine/uses/picture.hpp"
#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// Holds a log, and shows the game at any point of it as cell differences.
class Viewing : public Use {
 public:
  explicit Viewing(const protocol::Setup& setup, bool is_seekable = false)
      : tape_(setup, is_seekable) {}

  protocol::Reply answer(const protocol::Request& request) override;

 private:
  Tape tape_;
  Picture picture_{/*is_for_onlooker=*/true};
  protocol::Screen sent_;
};

}  // namespace gloam::engine
