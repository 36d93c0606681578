#include "web-scoreboard/feeds/byte_range.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::web {
namespace {

constexpr std::int64_t farthest_position = std::numeric_limits<std::int64_t>::max();

/// A number that is too large is still valid, and becomes `farthest_position`.
std::optional<std::int64_t> position_in(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return protocol::parse_integer(digits).value_or(farthest_position);
}

ByteRange select_one_range(std::string_view range, std::int64_t length) {
  constexpr ByteRange nothing{ByteRange::Kind::unsatisfiable};
  const std::size_t dash = range.find('-');
  if (dash == std::string_view::npos) {
    return nothing;
  }
  if (dash == 0) {
    const auto suffix = position_in(range.substr(1));
    if (!suffix || *suffix == 0) {
      return nothing;
    }
    // The end of an empty body is satisfiable, but no Content-Range can name it.
    const std::int64_t count = std::min(*suffix, length);
    return {count == 0 ? ByteRange::Kind::whole : ByteRange::Kind::part, length - count, count};
  }
  const auto first = position_in(range.substr(0, dash));
  const auto last =
      dash + 1 == range.size() ? farthest_position : position_in(range.substr(dash + 1));
  if (!first || !last || *last < *first || *first >= length) {
    return nothing;
  }
  return {ByteRange::Kind::part, *first, std::min(*last, length - 1) - *first + 1};
}

}  // namespace

ByteRange select_range(std::string_view header, std::int64_t length) {
  constexpr std::string_view unit = "bytes=";
  const ByteRange whole{.count = length};
  if (daemon::lower_case(header.substr(0, unit.size())) != unit) {
    return whole;
  }
  // A list may have empty elements, and spaces around its commas.
  std::string_view range = header.substr(unit.size());
  range.remove_prefix(std::min(range.find_first_not_of(", \t"), range.size()));
  range = range.substr(0, range.find_last_not_of(", \t") + 1);
  return range.find(',') == std::string_view::npos ? select_one_range(range, length) : whole;
}

}  // namespace gloam::web
