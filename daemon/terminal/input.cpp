#include "daemon/terminal/input.hpp"

namespace gloam::daemon {

std::optional<protocol::Key> plain_key(const Input& input) {
  using protocol::Key;
  const auto* const press = std::get_if<KeyPress>(&input);
  if (press == nullptr || (press->key > Key::escape && press->key < protocol::key_of(' '))) {
    return std::nullopt;
  }
  if (press->key == protocol::control('h')) {
    return Key::backspace;
  }
  if (press->key == protocol::control('j')) {
    return Key::enter;
  }
  const bool takes_shift = press->key >= Key::up && press->key <= Key::erase;
  return takes_shift && (press->modifiers & KeyPress::shift) != 0 ? protocol::shifted(press->key)
                                                                  : press->key;
}

std::optional<protocol::Position> clicked_place(const Input& input) {
  const auto* const mouse = std::get_if<MouseReport>(&input);
  return mouse != nullptr && mouse->code == 0 && !mouse->is_release ? std::optional(mouse->place)
                                                                    : std::nullopt;
}

}  // namespace gloam::daemon
