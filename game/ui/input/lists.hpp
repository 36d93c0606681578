#pragma once

#include <string>
#include <vector>

#include "game/ui/input/session.hpp"

namespace gloam::ui {

// These give the rows of the panels, so that key handling and drawing agree on their order.

/// The cursor of a list in which nothing has been chosen yet.
inline constexpr int no_row = -1;

/// Returns the places in the pack that suit a purpose, by category.
core::FixedList<int, rules::pack_size> listed_slots(const rules::View& view, Action purpose);

/// What lies underfoot, the topmost first.
core::FixedList<rules::ItemFace, rules::pack_size> pile_here(const rules::View& view);

/// Returns the wares of the trader under the cursor.
core::FixedList<rules::WareView, 48> listed_wares(const Session& session);

/// Returns an interrupted journey, and then the other visited floors from the top down.
std::vector<Destination> listed_floors(const Session& session);

/// Something seen on some floor.
struct Find {
  std::string name;
  content::Colour colour = 0;
  Destination where;
};

/// Returns the items, wares, people and altars whose names hold what is typed, the nearest first.
std::vector<Find> listed_finds(const Session& session);

struct HelpMatch {
  int page = 0;
  int line = 0;
  std::string text;
};

/// Returns the lines of the help that hold the text. Fewer than two letters match nothing.
std::vector<HelpMatch> search_help(std::string_view text);

/// The options page lists the settings, and then these two rows.
inline constexpr int bindings_row = content::count_of<Setting>;
inline constexpr int reset_row = bindings_row + 1;

}  // namespace gloam::ui
