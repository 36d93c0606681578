#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/rules/state/journal.hpp"

namespace gloam::ui {

/// "+1 iron sword of flame", "2 inky potions", "pair of boots". The count is in the face's stack.
std::string item_name(const rules::ItemFace& face);
/// Returns the item's name with its article, if it takes one.
std::string an_item(const rules::ItemFace& face);
/// One short line of numbers, for a list. It is empty for an unknown thing.
std::string item_summary(const rules::ItemFace& face);
/// Explains each changed rule among the grants. Returns "" if there is none.
std::string rules_changed_by(const content::Attributes& grants);
/// Paragraphs, which tell nothing that the player has yet to find out.
std::vector<std::string> item_details(const rules::ItemFace& face);
/// The colour shows the quality. Artefacts and known curses stand out.
content::Colour item_colour(const rules::ItemFace& face);

/// a to z, then A to Z.
char slot_letter(int slot);
std::optional<int> slot_of_letter(char letter);
std::string_view slot_name(content::Slot slot);

}  // namespace gloam::ui
