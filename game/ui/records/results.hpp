#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Returns "slain by a cave rat", "took the ember". Empty while the game goes on.
std::string cause_of_end(const Session& session);
/// Returns "reached the Warrens, at depth 2".
std::string milestone_text(const rules::Event& event);

protocol::Fields status_fields(const Session& session);
protocol::Fields result_fields(const Session& session);
protocol::Fields milestone_fields(const rules::Event& event);

}  // namespace gloam::ui
