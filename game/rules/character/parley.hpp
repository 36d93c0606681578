#pragma once

#include <optional>

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// What words can do, which grows with the knowledge of the language.
enum class Speech : std::uint8_t { parley, bluff, command };

struct Parley {
  Handle listener = 0;
  Speech speech = Speech::parley;
  int percent = 0;
};

/// The listener is the nearest enemy that is awake, has a language and has not been spoken to.
std::optional<Parley> next_parley(const World& world);

Result parley(World& world);

}  // namespace gloam::rules
