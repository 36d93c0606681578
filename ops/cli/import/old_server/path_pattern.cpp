#include "ops/cli/import/old_server/path_pattern.hpp"

#include <algorithm>
#include <cctype>

namespace gloam::ops {
namespace {

bool is_name_character(unsigned char character) {
  return std::isalnum(character) != 0 || character == '_' || character == '-';
}

// This finds every match, which a regular expression would not: `57up` can be read in two ways.
void match_rest(std::string_view pattern, std::string_view path, std::string_view name,
                std::set<std::string>& names) {
  const auto takes = [&](std::string_view token) {
    const bool is_next = pattern.starts_with(token);
    pattern.remove_prefix(is_next ? token.size() : 0);
    return is_next;
  };
  const auto run_of = [&](auto is_part) {
    return static_cast<std::size_t>(std::ranges::find_if_not(path, is_part) - path.begin());
  };
  const auto try_lengths = [&](std::size_t least, std::size_t most) {
    for (std::size_t length = least; length <= most; ++length) {
      match_rest(pattern, path.substr(length), name, names);
    }
  };
  if (pattern.empty()) {
    if (path.empty()) {
      names.emplace(name);
    }
  } else if (takes("*")) {
    try_lengths(0, run_of([](char character) { return character != '/'; }));
  } else if (takes("{uid}")) {
    try_lengths(1, run_of([](unsigned char character) { return std::isdigit(character) != 0; }));
  } else if (takes("{initial}")) {
    try_lengths(1, std::min<std::size_t>(1, run_of(is_name_character)));
  } else if (takes("{name}")) {
    for (std::size_t length = run_of(is_name_character); length > 0; --length) {
      if (name.empty() || name == path.substr(0, length)) {
        match_rest(pattern, path.substr(length), path.substr(0, length), names);
      }
    }
  } else if (path.starts_with(pattern.front())) {
    match_rest(pattern.substr(1), path.substr(1), name, names);
  }
}

// Operators copy paths from dgamelaunch's configuration, where they start at the chroot's `/`.
std::string_view below_old_root(std::string_view pattern) {
  return pattern.substr(pattern.starts_with('/') ? 1 : 0);
}

}  // namespace

std::set<std::string> names_by_pattern(std::string_view pattern, std::string_view path) {
  std::set<std::string> names;
  match_rest(below_old_root(pattern), path, "", names);
  return names;
}

bool leads_through(std::string_view pattern, std::string_view path) {
  for (std::size_t slash = 0; (slash = pattern.find('/', slash + 1)) != std::string_view::npos;) {
    if (!names_by_pattern(pattern.substr(0, slash), path).empty()) {
      return true;
    }
  }
  return false;
}

std::string_view fixed_start(std::string_view pattern) {
  pattern = below_old_root(pattern);
  return pattern.substr(0, pattern.find_first_of("*{"));
}

}  // namespace gloam::ops
