#pragma once

#include <vector>

#include "game/ui/input/session.hpp"
#include "game/ui/words/messages.hpp"

namespace gloam::ui {

/// The lines that a page shows on the smallest screen.
inline constexpr int least_page_rows = 22;

/// The lines of the sheet, the discoveries or a description.
std::vector<Message> text_of_page(const Session& session, Panel panel, int width);

}  // namespace gloam::ui
