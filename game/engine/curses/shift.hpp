#pragma once

#include <optional>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::engine {

/// A scroll of whole rows, which a terminal does in a few bytes.
struct Shift {
  int top = 0;
  int bottom = 0;
  /// How far the rows move up. Negative for down.
  int distance = 0;
  bool operator==(const Shift&) const = default;
};

/// The one that leaves least to paint, if any saves more than it costs. The sizes must be equal.
std::optional<Shift> best_shift(const protocol::Screen& before, const protocol::Screen& after);

/// The rows that it uncovers are blank.
protocol::Screen shifted(const protocol::Screen& screen, const Shift& shift);

}  // namespace gloam::engine
