#include "daemon/guests/recording/random_player.hpp"

#include "daemon/terminal/guest_events.hpp"

namespace gloam::daemon {

protocol::Event RandomPlayer::next_attach() {
  constexpr std::uint64_t week = 7 * 24 * 3600;
  return {.kind = protocol::EventKind::attach, .value = unix_time_ += below(week)};
}

protocol::Event RandomPlayer::next_in_game() {
  using protocol::Key;
  constexpr std::string_view common_keys = "hjklyubnhjklyubn12346789\r\r\r\x1b\x1b\x1b   ayyo>,s\t";
  if (rest_of_phrase_.empty() && !phrases_.empty() && below(8) == 0) {
    rest_of_phrase_ = phrases_[below(phrases_.size())];
  }
  if (!rest_of_phrase_.empty()) {
    const auto byte = static_cast<unsigned char>(rest_of_phrase_.front());
    rest_of_phrase_.erase(0, 1);
    return protocol::key_event(protocol::key_of(byte), 5);
  }
  const std::uint64_t roll = below(2000);
  protocol::Event event;
  if (roll < 3) {
    event.kind = protocol::EventKind::hang_up;
  } else if (roll < 10) {
    event = protocol::resize_event(
        {80 + static_cast<int>(below(60)), 24 + static_cast<int>(below(30))});
  } else if (roll < 20) {
    event = input_event(KeyPress{protocol::key_of('a' + below(26)), KeyPress::alt});
  } else if (roll < 40) {
    event = protocol::key_event(protocol::key_of(1 + below(26)));
  } else if (roll < 200) {
    event = protocol::key_event(protocol::key_of(code(Key::up) + below(4)));
  } else if (roll < 600) {
    event = protocol::key_event(protocol::key_of(' ' + below(95)));
  } else {
    event = protocol::key_event(protocol::key_of(common_keys[below(common_keys.size())]));
  }
  event.delay_cs = static_cast<std::uint32_t>(below(100));
  return event;
}

}  // namespace gloam::daemon
