#pragma once

#include <string>

#include "game/rules/knowledge/view.hpp"

namespace gloam::ui {

/// "you", "the cave rat" or "something".
std::string the(rules::Who who);
/// "a cave rat", or "the Keeper of the Ember" for one of a kind.
std::string a_monster(content::Monster kind);

/// "+1 sword", "potion of haste", "2 inky potions".
std::string item_name(const rules::ItemFace& face, int count = 1);
/// The same, with an article if there is one of it.
std::string an_item(const rules::ItemFace& face, int count = 1);
/// What it grants, in a few words: "damage 3-9, attack +1".
std::string item_numbers(const rules::ItemFace& face);
std::string_view item_description(const rules::ItemFace& face);

/// "asleep", "unaware", "hunting" and so on.
std::string_view state_of(const rules::Sighting& monster);
/// "4-12".
std::string damage_range(int dice);
char slot_letter(int slot);

}  // namespace gloam::ui
