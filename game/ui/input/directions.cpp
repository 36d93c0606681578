#include "game/ui/input/directions.hpp"

#include <algorithm>
#include <string_view>

namespace gloam::ui {
namespace {

using protocol::Key;

// All in the order of core::directions.
constexpr std::string_view step_letters = "hlkjyubn";
constexpr std::string_view run_letters = "HLKJYUBN";
constexpr std::string_view step_digits = "46827913";
constexpr std::array step_keys{Key::left, Key::right,   Key::up,  Key::down,
                               Key::home, Key::page_up, Key::end, Key::page_down};

}  // namespace

std::optional<Heading> heading_of(Key key) {
  const char character = ascii(key);
  for (std::size_t index = 0; index < core::directions.size(); ++index) {
    if (character == step_letters[index] || character == step_digits[index] ||
        character == run_letters[index] || unshifted(key) == step_keys[index]) {
      return Heading{core::directions[index], is_shifted(key) || character == run_letters[index]};
    }
  }
  return std::nullopt;
}

Key key_towards(core::Point direction) {
  const auto index = std::ranges::find(core::directions, direction) - core::directions.begin();
  return protocol::key_of(step_letters[index]);
}

}  // namespace gloam::ui
