#include "game/tools/bot/memory.hpp"

#include <algorithm>

namespace gloam::tools {

bool Memory::is_tired_of(const rules::Sighting& monster) const {
  constexpr int patience = 30;
  return pursuits[monster.handle].fruitless > patience;
}

void Memory::spend_time_on(const rules::Sighting& monster) {
  Pursuit& pursuit = pursuits[monster.handle];
  pursuit.fruitless = monster.vitality < pursuit.least_vitality ? 0 : pursuit.fruitless + 1;
  pursuit.least_vitality = std::min(pursuit.least_vitality, monster.vitality);
}

bool Memory::allows(const Command& command) const {
  return std::ranges::none_of(refused, [&](const Command& other) {
    return other.verb == command.verb && other.slot == command.slot;
  });
}

}  // namespace gloam::tools
