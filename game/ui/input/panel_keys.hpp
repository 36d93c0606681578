#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

// These handle a key in each menu and prompt. Esc closes a panel before any of them sees it.

// Defined in cursor_keys.cpp.
void press_for_direction(Session& session, protocol::Key key);
void press_while_aiming(Session& session, protocol::Key key);
/// Examining and surveying.
void press_while_looking(Session& session, protocol::Key key);
void press_to_confirm(Session& session, protocol::Key key);

// Defined in list_keys.cpp.
void press_in_pack(Session& session, protocol::Key key);
void press_on_item(Session& session, protocol::Key key);
void press_in_pile(Session& session, protocol::Key key);
void press_in_spells(Session& session, protocol::Key key);
void press_in_skills(Session& session, protocol::Key key);
/// A shop, a healer or the guild.
void press_in_trade(Session& session, protocol::Key key);
void press_in_orders(Session& session, protocol::Key key);
void press_in_floors(Session& session, protocol::Key key);

// Defined in page_keys.cpp.
void press_while_choosing(Session& session, protocol::Key key);
void press_to_give_up(Session& session, protocol::Key key);
void press_while_finding(Session& session, protocol::Key key);
/// The sheet, the discoveries, a description and the history.
void press_while_reading(Session& session, protocol::Key key);
void press_in_help(Session& session, protocol::Key key);
void press_in_options(Session& session, protocol::Key key);
/// The list of bindings, and the wait for a key.
void press_in_bindings(Session& session, protocol::Key key);

}  // namespace gloam::ui
