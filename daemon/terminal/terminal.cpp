#include "daemon/terminal/terminal.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "daemon/terminal/painter.hpp"

namespace gloam::daemon {

// Five seconds' worth of keys may come at once, as from a paste.
Terminal::Terminal(Loop& loop, Link& link, TerminalKind kind, const Limits& limits,
                   std::shared_ptr<SharedScreens> screens)
    : link_(link),
      kind_(std::move(kind)),
      largest_size_(protocol::drawable_size(limits.terminal_columns, limits.terminal_rows)),
      key_rate_{5 * limits.keys_per_second, std::chrono::seconds(5)},
      throttle_timer_(loop),
      decoder_(kind_.name),
      escape_timer_(loop),
      shows_unicode_(kind_.has_unicode),
      screens_(std::move(screens)) {
  set_size(kind_.size);
}

void Terminal::follow_options(const protocol::Fields& options) {
  const bool wanted =
      protocol::with_options({.has_unicode = kind_.has_unicode}, options).has_unicode;
  if (std::exchange(shows_unicode_, wanted) != wanted) {
    forget_screen();
  }
}

std::optional<protocol::Key> Terminal::next_key() {
  while (const auto input = next_input()) {
    if (const auto key = plain_key(*input)) {
      return key;
    }
  }
  return std::nullopt;
}

std::optional<Input> Terminal::next_input() {
  const auto now = Allowance::Clock::now();
  if (const auto wait = key_allowance_.wait(key_rate_, now); wait.count() > 0) {
    is_throttled_ = true;
    // The extra time lets a batch of keys gather.
    throttle_timer_.start(
        std::chrono::ceil<std::chrono::milliseconds>(wait) + std::chrono::milliseconds(20),
        [this] { on_input(); });
    return std::nullopt;
  }
  is_throttled_ = false;
  std::optional<Input> input;
  if (peeked_.empty()) {
    input = decode_input();
  } else {
    input = peeked_.front();
    peeked_.erase(peeked_.begin());
  }
  if (input) {
    key_allowance_.spend(key_rate_, now);
    last_key_time_ = now;
  }
  return input;
}

std::optional<Input> Terminal::decode_input() {
  constexpr std::chrono::milliseconds escape_wait{50};
  while (true) {
    if (const auto input = decoder_.next()) {
      return input;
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

bool Terminal::has_interrupt_waiting() {
  constexpr std::size_t most_peeked = 1024;
  for (std::optional<Input> input; peeked_.size() < most_peeked && (input = decode_input());) {
    peeked_.push_back(*input);
  }
  return std::ranges::count(peeked_, Input(KeyPress{protocol::control('c')})) > 0;
}

bool Terminal::has_input_ended() const {
  return link_.has_input_ended() && !decoder_.is_undecided() && !is_throttled_;
}

void Terminal::show(protocol::Screen screen, MouseTracking mouse) {
  waiting_mouse_ = mouse;
  waiting_ = std::move(screen);
  if (link_.backlog() == 0) {
    paint_waiting();
  }
}

void Terminal::forget_screen() {
  painted_.reset();
  narrator_.forget();
}

void Terminal::set_spoken(bool is_spoken) {
  if (std::exchange(kind_.is_spoken, is_spoken) != is_spoken) {
    give_back_screen();
    forget_screen();
  }
  note("spoken", {{"on", is_spoken ? "1" : ""}});
}

void Terminal::note(const std::string& kind, const protocol::Fields& fields) {
  if (kind_.is_page && (!notes_.contains(kind) || notes_.at(kind) != fields)) {
    link_.note(kind, notes_[kind] = fields);
  }
}

bool Terminal::pass(std::string_view bytes, MouseTracking mouse) {
  constexpr std::size_t most_backlog = 32 * 1024;
  if (link_.backlog() > most_backlog) {
    return false;
  }
  // An engine that cannot speak draws its grid all the same.
  if (!kind_.is_spoken || bytes.find('\x1b') != std::string_view::npos) {
    take_over_screen();
  }
  track_mouse(mouse);
  forget_screen();
  waiting_.reset();
  link_.write(bytes);
  return true;
}

void Terminal::close(int exit_status, std::string_view farewell) {
  user_ = nullptr;
  waiting_.reset();
  track_mouse(MouseTracking::none);
  give_back_screen();
  link_.write(kind_.is_spoken ? "\r\n" : "");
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
  set_size(size);
  forget_screen();
  if (user_ != nullptr) {
    user_->on_resize(kind_.size);
  }
}

void Terminal::on_drained() {
  paint_waiting();
  if (user_ != nullptr) {
    user_->on_drained();
  }
}

void Terminal::set_size(protocol::Size size) {
  kind_.size = {std::min(size.columns, largest_size_.columns),
                std::min(size.rows, largest_size_.rows)};
}

void Terminal::take_over_screen() {
  if (!std::exchange(has_screen_, true)) {
    link_.write("\x1b[?1049h");
  }
}

void Terminal::give_back_screen() {
  if (std::exchange(has_screen_, false)) {
    // Resets the attributes and scrolling region, shows the cursor and leaves the alternate screen.
    link_.write("\x1b[0m\x1b[r\x1b[H\x1b[2J\x1b[?25h\x1b[?1049l");
  }
}

// Mode 1006 selects the form of mouse report that works for any column.
void Terminal::track_mouse(MouseTracking mouse) {
  static constexpr std::array modes{"", "1000", "1002", "1003"};
  const auto set = [&](MouseTracking tracking, char on_or_off) {
    if (tracking != MouseTracking::none) {
      link_.write(std::string("\x1b[?") + modes.at(static_cast<std::size_t>(tracking)) + on_or_off +
                  "\x1b[?1006" + on_or_off);
    }
  };
  if (mouse != mouse_) {
    set(std::exchange(mouse_, mouse), 'l');
    set(mouse, 'h');
  }
}

void Terminal::paint_waiting() {
  if (waiting_ && kind_.is_spoken) {
    give_back_screen();
    link_.write(
        narrator_.tell({.lines = protocol::lines_on(*std::exchange(waiting_, std::nullopt))}));
  } else if (waiting_) {
    take_over_screen();
    track_mouse(waiting_mouse_);
    const auto before =
        std::exchange(painted_, screens_->share(*std::exchange(waiting_, std::nullopt)));
    link_.write(painted_->bytes_from(before, {colours_of(kind_.name), shows_unicode_}));
  }
}

}  // namespace gloam::daemon
