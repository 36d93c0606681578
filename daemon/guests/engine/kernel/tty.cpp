#include "daemon/guests/engine/kernel/tty.hpp"

#include <termios.h>

namespace gloam::guest_engine {

Tty::Tty(protocol::Size size, keeper::Charset charset)
    : terminal_(size, charset),
      size_(size),
      modes_{.input = ICRNL | IUTF8,
             .output = OPOST | ONLCR,
             .control = B38400 | CS8 | CREAD,
             .local = ISIG | ICANON | ECHO | ECHOE | ECHOK | IEXTEN} {
  for (const auto& [name, byte] :
       {std::pair(VINTR, 3), {VERASE, 127}, {VKILL, 21}, {VEOF, 4}, {VMIN, 1}}) {
    modes_.characters.at(name) = byte;
  }
}

void Tty::resize(protocol::Size size) {
  size_ = size;
  terminal_.resize(size);
}

// No key quits or suspends the game, which would leave nobody to continue it.
bool Tty::take_input() {
  bool interrupts = false;
  for (char byte : std::exchange(terminal_.for_game(), {})) {
    idle_looks_ = 0;
    byte = byte == '\r' && (modes_.input & ICRNL) != 0 ? '\n' : byte;
    if ((modes_.local & ISIG) != 0 && byte != 0 &&
        byte == static_cast<char>(modes_.characters[VINTR])) {
      interrupts = true;
    } else if ((modes_.local & ICANON) != 0) {
      edit_line(byte);
    } else {
      ready_ += byte;
      write((modes_.local & ECHO) != 0 ? std::string(1, byte) : "");
    }
  }
  return interrupts;
}

void Tty::edit_line(char byte) {
  constexpr std::size_t longest_line = 4095;
  std::string echo;
  if (byte == static_cast<char>(modes_.characters[VERASE])) {
    echo = line_.empty() ? "" : "\b \b";
    line_.resize(line_.size() - (line_.empty() ? 0 : 1));
  } else if (byte == '\n' || line_.size() < longest_line) {
    line_ += echo = byte;
  }
  if (byte == '\n') {
    ready_ += std::exchange(line_, {});
  }
  write((modes_.local & ECHO) != 0 ? echo : "");
}

bool Tty::reads_without_waiting() const {
  return (modes_.local & ICANON) == 0 && modes_.characters[VMIN] == 0 &&
         modes_.characters[VTIME] == 0;
}

std::size_t Tty::read(std::span<char> buffer) {
  const std::size_t count = ready_.copy(buffer.data(), buffer.size());
  ready_.erase(0, count);
  return count;
}

void Tty::write(std::string_view bytes) {
  if (bytes.empty() || is_hung_up_) {
    return;
  }
  idle_looks_ = 0;
  const std::size_t start = output_.size();
  const bool adds_returns = (modes_.output & OPOST) != 0 && (modes_.output & ONLCR) != 0;
  for (const char byte : bytes) {
    if (byte == '\n' && adds_returns) {
      output_ += '\r';
    }
    output_ += byte;
  }
  terminal_.feed(std::string_view(output_).substr(start));
}

}  // namespace gloam::guest_engine
