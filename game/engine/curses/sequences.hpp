#pragma once

#include <string_view>
#include <vector>

// Reading the output of ncurses.
namespace gloam::engine {

inline constexpr std::string_view sequence_start = "\x1b[";

/// One escape sequence, or else one byte.
std::string_view first_piece(std::string_view bytes);

/// Empty unless the parameters are all numbers below 1,000. One that is left out is 0.
std::vector<int> numbers_in(std::string_view parameters);

}  // namespace gloam::engine
