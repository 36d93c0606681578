#include "daemon/base/system/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 1; index < row.size(); ++index) {
      const std::size_t replaced = diagonal + (character == to[index - 1] ? 0 : 1);
      diagonal =
          std::exchange(row[index], std::min({replaced, row[index] + 1, row[index - 1] + 1}));
    }
  }
  return row.back();
}

std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> known) {
  const std::string word = folded(typed.substr(0, 64));
  return *std::ranges::min_element(known, {}, [&](std::string_view candidate) {
    const std::string other = folded(candidate);
    // "delay" is nearer to "screen_delay" than to any short word.
    const bool is_part =
        other.find(word) != std::string::npos || word.find(other) != std::string::npos;
    return std::pair(!is_part, edit_distance(word, other));
  });
}

std::string folded(std::string_view name) {
  std::string result = lower_case(name);
  std::erase_if(
      result, [](char each) { return each == ' ' || each == '\t' || each == '-' || each == '_'; });
  return result;
}

}  // namespace gloam::daemon
