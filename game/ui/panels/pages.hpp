#pragma once

#include "game/ui/panels/layout.hpp"

namespace gloam::ui::panels {

// These draw boxes over the map.
void show_question(const Pane& map, const Session& session);
void show_orders(const Pane& map, const Session& session);
void show_party(const Pane& map, const Session& session);
void show_pile(const Pane& map, const Session& session);

// These draw whole screens.
void show_pack(const Pane& whole, const Session& session);
void show_item(const Pane& whole, const Session& session);
void show_spells(const Pane& whole, const Session& session);
void show_skills(const Pane& whole, const Session& session);
void show_shop(const Pane& whole, const Session& session);
void show_guild(const Pane& whole, const Session& session);
void show_floors(const Pane& whole, const Session& session);
void show_finds(const Pane& whole, const Session& session);
/// The sheet, the discoveries or a description.
void show_text(const Pane& whole, const Session& session);
void show_history(const Pane& whole, const Session& session);
void show_keys(const Pane& whole, const Session& session);
void show_help_index(const Pane& whole, const Session& session);
void show_help_page(const Pane& whole, const Session& session);
void show_help_search(const Pane& whole, const Session& session);
void show_options(const Pane& whole, const Session& session);
void show_bindings(const Pane& whole, const Session& session);

/// How it compares with what is worn, and then all that is known of it.
std::vector<Message> item_paragraphs(const rules::View& view, const rules::ItemFace& item);
/// "Slay 8 beasts, for 60 gold and 1 point".
std::string bounty_terms(const rules::Bounty& bounty);

}  // namespace gloam::ui::panels
