#pragma once

#include <set>
#include <string>
#include <string_view>

namespace gloam::ops {

/// Returns every name that `{name}` can stand for in the path, or one empty name if the pattern has
/// no `{name}`, or none if it does not match. `*` is any part of one path component, `{uid}` a
/// number and `{initial}` one character.
std::set<std::string> names_by_pattern(std::string_view pattern, std::string_view path);

/// Whether the pattern could match something below the path, were that a folder.
bool leads_through(std::string_view pattern, std::string_view path);

/// What every path that matches starts with.
std::string_view fixed_start(std::string_view pattern);

}  // namespace gloam::ops
