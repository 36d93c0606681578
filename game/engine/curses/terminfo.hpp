#pragma once

#include <string>

namespace gloam::engine {

/// `term` if terminfo describes it and it can move its cursor, and otherwise a close relative.
std::string usable_terminal_name(const std::string& term);

}  // namespace gloam::engine
