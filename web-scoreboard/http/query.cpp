#include "web-scoreboard/http/query.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {
namespace {

[[noreturn]] void reject_parameter(std::string_view name, const std::string& complaint) {
  throw HttpError(400, fmt::format("the parameter {} {}", daemon::in_quotes(name), complaint));
}

std::string one_of(const std::vector<std::string_view>& names) {
  return daemon::joined({names.begin(), names.end()}, ", ");
}

}  // namespace

Query::Query(Entries entries) : entries_(std::move(entries)) {}

void Query::allow_only(const std::vector<std::string_view>& names) const {
  for (const auto& [name, value] : entries_) {
    const auto is_near = [&name = name](std::string_view known) {
      return daemon::edit_distance(name.substr(0, 32), known) <= known.size() / 3 &&
             name.starts_with(known.front());
    };
    if (std::ranges::find(names, name) == names.end() &&
        (!tolerates_strangers_ || std::ranges::any_of(names, is_near))) {
      reject_parameter(name, names.empty() ? "is unknown: this address takes none"
                                           : "is unknown: try " + one_of(names));
    }
  }
}

std::string Query::text(std::string_view name, std::size_t most_bytes) const {
  std::string_view found;
  for (const auto& [given_name, given] : entries_) {
    const std::string_view value = daemon::trimmed(given);
    if (given_name != name || value.empty()) {
      continue;
    }
    if (!found.empty() && found != value) {
      reject_parameter(name, "is given twice, with different values");
    }
    found = value;
  }
  if (found.size() > most_bytes) {
    reject_parameter(name, fmt::format("is longer than {} bytes", most_bytes));
  }
  return std::string(found);
}

std::optional<std::int64_t> Query::number(std::string_view name, std::int64_t least,
                                          std::int64_t most) const {
  const std::string typed = text(name);
  const auto value = protocol::parse_integer(typed);
  if (!typed.empty() && (!value || *value < least || *value > most)) {
    reject_parameter(name, fmt::format("must be a whole number from {} to {}, not {}", least, most,
                                       daemon::in_quotes(typed)));
  }
  return value;
}

std::string Query::choice(std::string_view name,
                          const std::vector<std::string_view>& choices) const {
  const std::string typed = text(name);
  for (const std::string_view known : choices) {
    if (daemon::lower_case(known) == daemon::lower_case(typed)) {
      return std::string(known);
    }
  }
  if (!typed.empty()) {
    reject_parameter(
        name, fmt::format("must be one of {}, not {}", one_of(choices), daemon::in_quotes(typed)));
  }
  return "";
}

Query Query::with(const std::string& name, const std::string& value) const {
  Entries entries = entries_;
  std::erase_if(entries, [&](const auto& entry) { return entry.first == name; });
  entries.emplace_back(name, value);
  std::erase_if(entries, [](const auto& entry) { return entry.second.empty(); });
  return Query(std::move(entries));
}

std::string Query::link(std::string_view path) const {
  std::string address(path);
  char separator = '?';
  for (const auto& [name, value] : entries_) {
    if (!value.empty()) {
      address += fmt::format("{}{}={}", std::exchange(separator, '&'), percent_encoded(name),
                             percent_encoded(value));
    }
  }
  return address;
}

}  // namespace gloam::web
