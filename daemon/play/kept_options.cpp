#include "daemon/play/kept_options.hpp"

#include <algorithm>
#include <utility>

namespace gloam::daemon {

bool are_options_in_bounds(const protocol::Fields& options) {
  constexpr int most_options = 256;
  constexpr std::size_t most_name_bytes = 64;
  constexpr std::size_t most_value_bytes = 512;
  constexpr std::size_t most_encoded_bytes = 4096;
  return std::distance(options.begin(), options.end()) <= most_options &&
         options.encode().size() <= most_encoded_bytes &&
         std::ranges::all_of(options, [](const auto& option) {
           return !option.first.empty() && option.first.size() <= most_name_bytes &&
                  option.second.size() <= most_value_bytes;
         });
}

std::optional<protocol::Event> KeptOptions::take_event() {
  if (std::exchange(has_compared_, true) || players_ == games_ ||
      !are_options_in_bounds(players_)) {
    return std::nullopt;
  }
  return protocol::Event{.kind = protocol::EventKind::options, .data = players_.encode()};
}

// Only differences are taken, so that a game under older rules does not erase options unknown to
// it.
std::optional<protocol::Fields> KeptOptions::take_change() {
  if (settled_ == games_) {
    return std::nullopt;
  }
  const protocol::Fields before = std::exchange(settled_, games_).value_or(games_);
  protocol::Fields changed = players_;
  for (const auto& [name, value] : before) {
    if (!games_.has(name)) {
      changed.erase(name);
    }
  }
  for (const auto& [name, value] : games_) {
    if (!before.has(name) || before.text(name) != value) {
      changed.set(name, value);
    }
  }
  if (changed == players_ || !are_options_in_bounds(changed)) {
    return std::nullopt;
  }
  return players_ = changed;
}

}  // namespace gloam::daemon
