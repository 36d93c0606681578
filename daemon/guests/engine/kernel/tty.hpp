#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "daemon/guests/keeper/parts/virtual_terminal.hpp"

namespace gloam::guest_engine {

/// What Linux's terminal driver does, between a guest and its virtual terminal.
class Tty {
 public:
  /// Linux's `termios`, which is not the C library's.
  struct Modes {
    std::uint32_t input = 0;
    std::uint32_t output = 0;
    std::uint32_t control = 0;
    std::uint32_t local = 0;
    std::uint8_t discipline = 0;
    std::array<std::uint8_t, 19> characters{};
  };

  Tty(protocol::Size size, keeper::Charset charset);

  keeper::VirtualTerminal& terminal() { return terminal_; }
  Modes& modes() { return modes_; }
  protocol::Size size() const { return size_; }
  void resize(protocol::Size size);
  void hang_up() { is_hung_up_ = true; }
  bool is_hung_up() const { return is_hung_up_; }

  /// Takes what the terminal has sent. Returns whether that had the key that interrupts.
  bool take_input();
  bool has_input() const { return !ready_.empty() || is_hung_up_; }
  /// Whether a read that finds nothing returns at once.
  bool reads_without_waiting() const;
  std::size_t unread() const { return ready_.size(); }
  std::size_t read(std::span<char> buffer);
  void write(std::string_view bytes);
  /// Returns all that was written since the last call.
  std::string take_output() { return std::exchange(output_, {}); }

  /// Counts looks for input that found none, since the last byte either way.
  int& idle_looks() { return idle_looks_; }

 private:
  void edit_line(char byte);

  keeper::VirtualTerminal terminal_;
  protocol::Size size_;
  Modes modes_;
  std::string line_;
  std::string ready_;
  std::string output_;
  int idle_looks_ = 0;
  bool is_hung_up_ = false;
};

}  // namespace gloam::guest_engine
