#include "daemon/terminal/terminal.hpp"

#include <utility>

#include "daemon/terminal/painter.hpp"

namespace gloam::daemon {

Terminal::Terminal(Loop& loop, Link& link, TerminalKind kind)
    : link_(link), kind_(std::move(kind)), decoder_(kind_.name), escape_timer_(loop) {}

std::optional<protocol::Key> Terminal::next_key() {
  constexpr std::chrono::milliseconds escape_wait{50};
  while (true) {
    if (const auto key = decoder_.next()) {
      return key;
    }
    const std::string bytes = link_.read(decoder_.room());
    if (bytes.empty()) {
      break;
    }
    decoder_.push(bytes);
    if (std::exchange(is_timing_escape_, false)) {
      escape_timer_.cancel();
    }
  }
  if (decoder_.is_undecided() && !std::exchange(is_timing_escape_, true)) {
    escape_timer_.start(escape_wait, [this] {
      is_timing_escape_ = false;
      decoder_.stop_waiting();
      on_input();
    });
  }
  return std::nullopt;
}

bool Terminal::has_input_ended() const {
  return link_.has_input_ended() && !decoder_.is_undecided();
}

void Terminal::show(protocol::Screen screen) {
  waiting_ = std::move(screen);
  if (link_.backlog() == 0) {
    paint_waiting();
  }
}

void Terminal::forget_screen() { painted_ = protocol::Screen({0, 0}); }

bool Terminal::pass(std::string_view bytes) {
  constexpr std::size_t most_backlog = 32 * 1024;
  if (link_.backlog() > most_backlog) {
    return false;
  }
  take_over_screen();
  forget_screen();
  waiting_.reset();
  link_.write(bytes);
  return true;
}

void Terminal::close(int exit_status, std::string_view farewell) {
  user_ = nullptr;
  waiting_.reset();
  if (has_screen_) {
    // Plain text, the whole screen as the scrolling region, a cursor, the first screen buffer.
    link_.write("\x1b[0m\x1b[r\x1b[H\x1b[2J\x1b[?25h\x1b[?1049l");
  }
  const std::string line = farewell.empty() ? "" : std::string(farewell) + "\r\n";
  link_.write(exit_status == 0 ? line : "");
  link_.close(exit_status, exit_status == 0 ? "" : line);
}

void Terminal::on_input() {
  if (user_ != nullptr) {
    user_->on_input();
  }
}

void Terminal::on_resize(protocol::Size size) {
  kind_.size = size;
  forget_screen();
  if (user_ != nullptr) {
    user_->on_resize(size);
  }
}

void Terminal::on_drained() {
  paint_waiting();
  if (user_ != nullptr) {
    user_->on_drained();
  }
}

void Terminal::take_over_screen() {
  if (!std::exchange(has_screen_, true)) {
    link_.write("\x1b[?1049h");
  }
}

void Terminal::paint_waiting() {
  if (waiting_) {
    take_over_screen();
    link_.write(paint(painted_, *waiting_, {colours_of(kind_.name), kind_.has_unicode}));
    painted_ = *std::exchange(waiting_, std::nullopt);
  }
}

}  // namespace gloam::daemon
