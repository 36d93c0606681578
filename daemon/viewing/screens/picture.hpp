#pragma once

#include <cstdint>
#include <span>

#include "game/protocol/terminal/screen.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// A game's screen as it is now drawn for watchers, wherever it comes from.
class Picture {
 public:
  virtual ~Picture() = default;

  /// Rises whenever the screen may have changed.
  virtual std::int64_t frame_count() const = 0;
  bool has_frame() const { return frame_count() > 0; }
  /// Whether it has caught up with what it is to show, or never will.
  virtual bool has_arrived() const = 0;
  virtual const protocol::Screen& screen() const = 0;
  virtual const protocol::Fields& status() const = 0;
  virtual std::span<const protocol::Fields> milestones() const = 0;
};

}  // namespace gloam::daemon
