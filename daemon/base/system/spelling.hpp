#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// How many characters must be added, dropped or replaced to make one of the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The one of `known` that was most likely meant. There must be one.
std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> known);

/// In lower case, without spaces, hyphens or underscores: the same however a name is typed.
std::string folded(std::string_view name);

}  // namespace gloam::daemon
