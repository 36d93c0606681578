#pragma once

#include <optional>

#include "game/ui/options/bindings.hpp"

namespace gloam::ui {

struct Heading {
  core::Point direction;
  /// Whether it means a run, or a leap of the cursor.
  bool far = false;
};

std::optional<Heading> heading_of(Action action);
/// Accepts the keys that are bound to steps, and the arrows whatever they are bound to.
std::optional<Heading> heading_of(const Bindings& bindings, protocol::Key key);

/// Returns the letter that steps in one of core::directions, with the standard keys.
protocol::Key key_towards(core::Point direction);

/// Returns the row to which the key moves a list's cursor, if it moves it. A step wraps round.
std::optional<int> moved_in_list(int row, int rows, protocol::Key key);
/// How many lines a key scrolls a page of text down by, if it is one that scrolls.
std::optional<int> lines_scrolled(protocol::Key key);

}  // namespace gloam::ui
