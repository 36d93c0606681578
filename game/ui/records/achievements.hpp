#pragma once

#include <span>
#include <string_view>

#include "game/rules/state/world.hpp"

namespace gloam::ui {

/// Something to have done in one game. It is judged when the game ends.
struct Achievement {
  /// The word for it in a result and in a tournament's rules, which must not change.
  std::string_view name;
  std::string_view description;
  bool (*is_earned)(const rules::World&);
};

std::span<const Achievement> achievements();

}  // namespace gloam::ui
