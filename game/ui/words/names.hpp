#pragma once

#include <string>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// "you", "the cave rat", "Doubt" or "something". An ally is "your shieldbearer", and a companion
/// "player 2".
std::string the(rules::Who who, bool is_ally = false);
/// "swift cave rat", "cave rat matron".
std::string monster_name(content::Monster kind, content::Rank rank = content::Rank::common);
/// "a cave rat", "the Keeper" for one of a kind, or "Doubt".
std::string a_monster(content::Monster kind, content::Rank rank = content::Rank::common);
/// "the Cellars", "Lastlight".
std::string the_place(content::Place place);
/// "the Mines, depth 5".
std::string floor_name(content::Mode mode, content::FloorId floor);

/// "asleep", "unaware", "hunting" and so on, in at most 8 characters.
std::string_view state_of(const rules::Sighting& monster);
/// "beast", "undead".
std::string_view family_name(content::Family family);
/// What a demon feeds on, and how it is fed.
std::string_view meal_of(content::Appetite appetite);
/// "1 point", "3 points".
std::string counted(int count, std::string_view noun);

}  // namespace gloam::ui
