#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// Returns how many characters must be added, dropped or replaced to turn `from` into `to`.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// Returns the word in `known` that was most likely meant. `known` must not be empty.
std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> known);

/// Returns the name in lower case, without spaces, hyphens or underscores, for loose matching.
std::string folded(std::string_view name);

}  // namespace gloam::daemon
