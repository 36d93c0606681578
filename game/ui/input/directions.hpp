#pragma once

#include <optional>

#include "game/ui/options/bindings.hpp"

namespace gloam::ui {

struct Heading {
  core::Point direction;
  /// A run, or a leap of the cursor.
  bool far = false;
};

std::optional<Heading> heading_of(Action action);
/// For a cursor: the bound steps, and the arrows whatever they are bound to.
std::optional<Heading> heading_of(const Bindings& bindings, protocol::Key key);

/// The letter that steps in one of core::directions, with the standard keys.
protocol::Key key_towards(core::Point direction);

/// Where a key takes the cursor of a list, if it is one that moves it. A step wraps round.
std::optional<int> moved_in_list(int row, int rows, protocol::Key key);
/// How many lines a key scrolls a page of text down by, if it is one that scrolls.
std::optional<int> lines_scrolled(protocol::Key key);

}  // namespace gloam::ui
