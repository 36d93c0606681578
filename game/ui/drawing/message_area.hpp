#pragma once

#include "game/ui/drawing/pane.hpp"
#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// The latest messages, a turn to a line. Those that the last action caused are marked.
void draw_messages(const Pane& pane, const Session& session);

/// Every message that is kept, with its turn.
void draw_history(const Pane& pane, const Session& session);

/// From the top of the pane, wrapped.
void draw_paragraphs(const Pane& pane, const std::vector<Message>& paragraphs);

}  // namespace gloam::ui
