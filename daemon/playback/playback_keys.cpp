#include <fmt/core.h>

#include <algorithm>

#include "daemon/playback/playback.hpp"

namespace gloam::daemon {

using protocol::Key;
using protocol::key_of;

void Playback::on_key(Key key) {
  constexpr std::size_t most_waiting_keys = 256;
  const bool means_leave = key == key_of('q') || key == Key::escape;
  if (key == protocol::control('c') ||
      (means_leave && waiting_keys_.empty() && !transport_.knows_place())) {
    wish_ = Wish::leave;
  } else if (waiting_keys_.size() < most_waiting_keys) {
    waiting_keys_.push_back(key);
    take_waiting_keys();
  }
}

void Playback::take_waiting_keys() {
  while (!waiting_keys_.empty() && wish_ == Wish::stay && transport_.knows_place()) {
    const Key key = waiting_keys_.front();
    // What is taken over must be what is shown.
    if (key == key_of('t') && offers_take_over() && dialogue_ == Dialogue::none) {
      transport_.set_paused(true);
      if (!transport_.viewer().has_arrived()) {
        return;
      }
    }
    waiting_keys_.pop_front();
    press(key);
  }
}

void Playback::press(Key key) {
  message_.clear();
  switch (dialogue_) {
    case Dialogue::none:
      if (!press_to_move(key)) {
        press_to_look(key);
      }
      break;
    case Dialogue::milestones:
      press_in_list(key);
      break;
    case Dialogue::going:
      press_in_prompt(key);
      break;
    case Dialogue::taking_over:
      wish_ = key == key_of('y') || key == key_of('Y') ? Wish::take_over : Wish::stay;
      [[fallthrough]];
    case Dialogue::help:
      dialogue_ = Dialogue::none;
      break;
  }
}

bool Playback::press_to_move(Key key) {
  constexpr int page_steps = 50;
  const char letter = protocol::ascii(key);
  const int step = transport_.step();
  if (options_.is_live && (key == Key::end || (letter == ' ' && transport_.is_at_end()))) {
    wish_ = Wish::leave;
  } else if (letter == ' ' && transport_.is_at_end()) {
    transport_.go_to_step(0);
    transport_.set_paused(false);
  } else if (letter == ' ') {
    transport_.set_paused(!transport_.is_paused());
  } else if (letter == '+' || letter == '=' || letter == '-') {
    transport_.change_speed(letter == '-' ? -1 : 1);
  } else if (key == Key::left || letter == ',') {
    stop_at(step - 1);
  } else if (key == Key::right || letter == '.') {
    stop_at(step + 1);
  } else if (key == Key::page_up || key == Key::page_down) {
    stop_at(key == Key::page_up ? step - page_steps : step + page_steps);
  } else if (key == Key::home || key == Key::end) {
    stop_at(key == Key::home ? 0 : transport_.timeline().length());
  } else if (letter == '[' || letter == ']') {
    go_to_milestone(letter == ']', true);
  } else if (letter == 'p' || letter == 'n') {
    go_to_milestone(letter == 'n', false);
  } else {
    return false;
  }
  return true;
}

void Playback::press_to_look(Key key) {
  Viewer& viewer = transport_.viewer();
  const char letter = protocol::ascii(key);
  if (letter == 'c' || letter == 'i') {
    const std::string panel = letter == 'c' ? "sheet" : "pack";
    viewer.show_panel(viewer.panel() == panel ? "" : panel);
  } else if (key == Key::escape && !viewer.panel().empty()) {
    viewer.show_panel("");
  } else if (key == Key::escape || letter == 'q') {
    wish_ = Wish::leave;
  } else if (letter == 'm') {
    open_list();
  } else if (letter == 'g' || letter == '?') {
    transport_.set_paused(true);
    typed_.clear();
    dialogue_ = letter == 'g' ? Dialogue::going : Dialogue::help;
  } else if (letter == 'b') {
    shows_bar_ = !shows_bar_;
  } else if (letter == 't' && offers_take_over()) {
    offer_take_over();
  } else if (letter == 't' && !options_.is_live) {
    message_ = "This replay cannot be taken over here.";
  }
}

void Playback::press_in_list(Key key) {
  constexpr int page_length = 10;
  const auto& milestones = transport_.viewer().milestones();
  const int count = static_cast<int>(milestones.size());
  if (key == Key::up || key == key_of('k') || key == Key::page_up) {
    choice_ -= key == Key::page_up ? page_length : 1;
  } else if (key == Key::down || key == key_of('j') || key == Key::page_down) {
    choice_ += key == Key::page_down ? page_length : 1;
  } else if (key == Key::home || key == Key::end) {
    choice_ = key == Key::home ? 0 : count;
  } else if (key == Key::enter && choice_ < count) {
    stop_at(step_of(milestones[choice_]));
    dialogue_ = Dialogue::none;
  } else if (key == Key::escape || key == key_of('q') || key == key_of('m')) {
    dialogue_ = Dialogue::none;
  }
  choice_ = std::clamp(choice_, 0, std::max(count - 1, 0));
}

void Playback::press_in_prompt(Key key) {
  constexpr std::size_t most_typed = 9;
  if (key == Key::enter || key == Key::escape) {
    dialogue_ = Dialogue::none;
    if (key == Key::enter && !typed_.empty()) {
      go_to_typed();
    }
  } else if (key == Key::backspace && !typed_.empty()) {
    typed_.pop_back();
  } else if (protocol::ascii(key) > ' ' && typed_.size() < most_typed) {
    typed_ += protocol::ascii(key);
  }
}

void Playback::stop_at(int step) {
  transport_.set_paused(true);
  transport_.go_to_step(step);
}

int Playback::step_of(const protocol::Fields& milestone) const {
  return transport_.timeline().steps_through(milestone.number("event"));
}

void Playback::go_to_milestone(bool is_forward, bool is_depth) {
  std::optional<int> found;
  for (const protocol::Fields& milestone : transport_.viewer().milestones()) {
    const int step = step_of(milestone);
    if ((!is_depth || milestone.text("kind") == "depth") &&
        (is_forward ? step > transport_.step() && !found : step < transport_.step())) {
      found = step;
    }
  }
  if (found) {
    stop_at(*found);
  } else {
    message_ = fmt::format("There is no {} {}.", is_forward ? "later" : "earlier",
                           is_depth ? "depth" : "milestone");
  }
}

void Playback::go_to_typed() {
  const bool is_depth = typed_.front() == 'd' || typed_.front() == 'D';
  const auto number = protocol::parse_integer(std::string_view(typed_).substr(is_depth ? 1 : 0));
  if (!number || *number < 0) {
    message_ = fmt::format("\"{}\" is neither a turn nor a depth.", typed_);
  } else if (is_depth) {
    const auto& milestones = transport_.viewer().milestones();
    const auto found = std::ranges::find_if(milestones, [&](const protocol::Fields& milestone) {
      return milestone.has("depth") && milestone.number("depth") == *number;
    });
    if (found == milestones.end()) {
      message_ = fmt::format("This game has not reached depth {}.", *number);
    } else {
      stop_at(step_of(*found));
    }
  } else if (game().engine.has_feature("seek_turn")) {
    transport_.go_to_turn(*number);
  } else {
    message_ = "This game's engine cannot go to a turn.";
  }
}

void Playback::open_list() {
  const auto& milestones = transport_.viewer().milestones();
  if (milestones.empty()) {
    message_ = "This game has no milestones.";
    return;
  }
  transport_.set_paused(true);
  const auto passed = std::ranges::count_if(milestones, [&](const protocol::Fields& milestone) {
    return step_of(milestone) <= transport_.step();
  });
  choice_ = std::max(static_cast<int>(passed) - 1, 0);
  dialogue_ = Dialogue::milestones;
}

void Playback::offer_take_over() {
  const Viewer& viewer = transport_.viewer();
  if (viewer.has_given_up()) {
    message_ = "A game that cannot be shown cannot be taken over.";
  } else if (viewer.status().has("ended") ? viewer.status().number("ended") != 0
                                          : transport_.is_at_end()) {
    message_ = "The game is already over here. Step back to take over.";
  } else {
    dialogue_ = Dialogue::taking_over;
  }
}

}  // namespace gloam::daemon
