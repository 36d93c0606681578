// The bot types without end into one of NetHack's prompts, so the screen tells how many of its keys
// the game has.

#include <thread>

#include "tests/chaos/run/guest_bot.hpp"

namespace gloam::chaos {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view prompt = "call this dungeon level?";
constexpr int keys_per_line = 30;

std::string text_after(int keys) {
  std::string text(keys % keys_per_line, static_cast<char>('a' + keys / keys_per_line % 26));
  return text;
}

// Ctrl-U clears the line.
std::string nth_key(int number) {
  return text_after(number).empty() ? "\x15" : text_after(number).substr(0, 1);
}

std::optional<std::string> text_on(const std::string& screen) {
  const std::size_t place = screen.find(prompt);
  if (place == std::string::npos) {
    return std::nullopt;
  }
  const std::size_t start = place + prompt.size();
  std::string text = screen.substr(start, screen.find('\n', start) - start);
  std::erase(text, ' ');
  return text;
}

}  // namespace

bool GuestBot::reach_prompt(SshTerminal& line, const std::stop_token& stop) const {
  const auto is_drawn = [](const std::string& screen) {
    return test::contains(screen, "Shall I pick") || test::contains(screen, "Dlvl:1") ||
           test::contains(screen, "--More--");
  };
  while (!line.await(100ms, is_drawn)) {
    if (line.is_closed() || stop.stop_requested()) {
      return false;
    }
  }
  const auto has_prompt = [](const std::string& screen) { return text_on(screen).has_value(); };
  if (!has_prompt(line.screen()) && known_.last_typed == 0) {
    line.type(test::contains(line.screen(), "Shall I pick") ? "a" : "");
    line.type("\x1b\x1b\x1b\x1b#annotate\r");
  }
  return has_prompt(line.screen()) || line.await(3s, has_prompt);
}

void GuestBot::play_nethack(const std::stop_token& stop) {
  using test::operator+;
  for (; !stop.stop_requested(); std::this_thread::sleep_for(200ms)) {
    const int port = deployment_.port_of(dice_.below(Deployment::node_count));
    if (port == 0) {
      continue;
    }
    SshTerminal& line =
        line_.emplace(deployment_.ssh(name_, port) + test::Words{"play", "nethack"});
    if (!reach_prompt(line, stop)) {
      continue;
    }
    const auto text = text_on(line.screen());
    for (known_.found = known_.last_typed; known_.found >= 0 && text != text_after(known_.found);) {
      --known_.found;
    }
    resumptions_.push_back(known_);
    if (is_finishing_ || known_.found < 0) {
      line.type("\x1b\x1b#quit\ryq          ");
      line.await(
          30s, [](const std::string& screen) { return test::contains(screen, "Ledger receipt"); });
      return;
    }
    known_.last_shown = known_.last_typed = known_.found;
    for (std::uint32_t moves = 1 + dice_.below(40); moves > 0; --moves) {
      const int number = ++known_.last_typed;
      line.type(nth_key(number));
      if (!line.await(3s, [&](const std::string& screen) {
            return text_on(screen) == text_after(number);
          })) {
        break;
      }
      known_.last_shown = number;
      ++answers_;
      std::this_thread::sleep_for(dice_.between(0ms, 100ms));
    }
  }
}

}  // namespace gloam::chaos
