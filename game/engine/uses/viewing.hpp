#pragma once

#include "game/engine/run/seekable_run.hpp"
#include "game/engine/uses/picture.hpp"
#include "game/engine/uses/use.hpp"

namespace gloam::engine {

/// Holds a log, and shows the game at any point of it as cell differences.
class Viewing : public Use {
 public:
  explicit Viewing(const protocol::Setup& setup, bool is_seekable = false)
      : seekable_run_(setup, is_seekable) {}

  protocol::Reply answer(const protocol::Request& request) override;

 private:
  SeekableRun seekable_run_;
  Picture picture_{/*is_for_onlooker=*/true};
  protocol::Screen sent_;
};

}  // namespace gloam::engine
