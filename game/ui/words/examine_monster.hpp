#pragma once

#include <vector>

#include "game/rules/knowledge/view.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// A line each for its state and the odds, then what matters most of the rest.
std::vector<Message> describe_monster(const rules::View& view, const rules::Sighting& monster);
std::vector<Message> describe_monster_fully(const rules::View& view,
                                            const rules::Sighting& monster);

}  // namespace gloam::ui
