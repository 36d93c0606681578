#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// The account of an ended game: plain ASCII, in 80 columns.
std::string write_dump(const Session& ended);

}  // namespace gloam::ui
