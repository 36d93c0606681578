#include <fmt/core.h>

#include <algorithm>

#include "daemon/viewing/replay/replay_player.hpp"
#include "game/protocol/log/party.hpp"

namespace gloam::daemon {

using protocol::Key;
using protocol::key_of;

void ReplayPlayer::on_key(Key key) {
  constexpr std::size_t most_waiting_keys = 256;
  const bool means_leave = key == key_of('q') || key == Key::escape;
  if (key == protocol::control('c') ||
      (means_leave && (waiting_keys_.empty() || !cursor_.source().failure().empty()) &&
       !cursor_.source().knows_place())) {
    action_ = Action::leave;
  } else if (waiting_keys_.size() < most_waiting_keys) {
    waiting_keys_.push_back(key);
    take_waiting_keys();
  }
}

bool ReplayPlayer::offers_take_over() const {
  const LogSource* const log = cursor_.source().log();
  const GameSoFar* const game = log != nullptr ? &log->viewer().game() : nullptr;
  return options_.may_take_over && !options_.is_live &&
         (game == nullptr || game->engine.party_size_of(game->setup.mode) == 1);
}

void ReplayPlayer::take_waiting_keys() {
  while (!waiting_keys_.empty() && action_ == Action::stay && cursor_.source().knows_place()) {
    const Key key = waiting_keys_.front();
    // A take-over waits for the screen, so that it starts from the position that is shown.
    if (key == key_of('t') && offers_take_over() && dialogue_ == Dialogue::none) {
      cursor_.pause();
      if (!cursor_.source().has_arrived()) {
        return;
      }
    }
    waiting_keys_.pop_front();
    press(key);
  }
}

void ReplayPlayer::press(Key key) {
  LogSource* const log = cursor_.log();
  message_.clear();
  switch (dialogue_) {
    case Dialogue::none:
      if (!press_to_move(key) &&
          !(log != nullptr && !log->viewer().game().engine.is_guest() ? press_for_log(key, *log)
                                                                      : press_for_recording(key))) {
        press_for_display(key);
      }
      break;
    case Dialogue::milestones:
      press_in_list(key, *log);
      break;
    case Dialogue::going:
      press_in_prompt(key, *log);
      break;
    case Dialogue::taking_over:
      action_ = key == key_of('y') || key == key_of('Y') ? Action::take_over : Action::stay;
      dialogue_ = Dialogue::none;
      break;
    case Dialogue::help:
      if (hidden_help_lines_ > 0 && (key == Key::up || key == Key::down)) {
        choice_ = std::clamp(choice_ + (key == Key::up ? -1 : 1), 0, hidden_help_lines_);
      } else {
        dialogue_ = Dialogue::none;
      }
      break;
  }
}

bool ReplayPlayer::press_to_move(Key key) {
  constexpr int page_steps = 50;
  const char letter = protocol::ascii(key);
  const int step = cursor_.source().step();
  if (options_.is_live && (key == Key::end || (letter == ' ' && cursor_.is_at_end()))) {
    action_ = Action::leave;
  } else if (letter == ' ' && cursor_.is_playing()) {
    cursor_.pause();
  } else if (letter == ' ') {
    cursor_.play();
  } else if (letter == '+' || letter == '=' || letter == '-') {
    cursor_.set_speed(cursor_.speed_notch() + (letter == '-' ? -1 : 1));
  } else if (key == Key::left || letter == ',') {
    cursor_.go_to(step - 1);
  } else if (key == Key::right || letter == '.') {
    cursor_.go_to(step + 1);
  } else if (key == Key::page_up || key == Key::page_down) {
    cursor_.go_to(key == Key::page_up ? step - page_steps : step + page_steps);
  } else if (key == Key::home || key == Key::end) {
    cursor_.go_to(key == Key::home ? 0 : cursor_.source().length());
  } else {
    return false;
  }
  return true;
}

bool ReplayPlayer::press_for_log(Key key, LogSource& log) {
  Viewer& viewer = log.viewer();
  const char letter = protocol::ascii(key);
  const auto [seat, page] = protocol::PanelChoice::from(viewer.panel());
  if (letter == '[' || letter == ']') {
    go_to_milestone(log, letter == ']', true);
  } else if (letter == 'p' || letter == 'n') {
    go_to_milestone(log, letter == 'n', false);
  } else if (letter == 'c' || letter == 'i') {
    const std::string panel = letter == 'c' ? "sheet" : "pack";
    viewer.show_panel(protocol::PanelChoice{seat, page == panel ? "" : panel}.text());
  } else if (key == Key::escape && !page.empty()) {
    viewer.show_panel(protocol::PanelChoice{seat}.text());
  } else if (letter >= '1' &&
             letter - '1' < viewer.game().engine.party_size_of(viewer.game().setup.mode)) {
    viewer.show_panel(protocol::PanelChoice{letter - '1', page}.text());
  } else if (letter == 'm') {
    open_list(log);
  } else if (letter == 'g') {
    cursor_.pause();
    typed_.clear();
    dialogue_ = Dialogue::going;
  } else if (letter == 't' && offers_take_over()) {
    offer_take_over(log);
  } else if (letter == 't' && !options_.is_live) {
    message_ = "This replay cannot be taken over here.";
  } else {
    return false;
  }
  return true;
}

bool ReplayPlayer::press_for_recording(Key key) {
  const char letter = protocol::ascii(key);
  if (letter >= '0' && letter <= '9') {
    cursor_.go_to(static_cast<int>(std::int64_t{cursor_.source().length()} * (letter - '0') / 10));
  } else if (const std::size_t way = std::string_view("kjhl").find(letter); way < 4) {
    viewport_.pan(key_of(code(Key::up) + way));
  } else if (key == Key::backspace) {
    action_ = Action::leave;
  } else {
    return false;
  }
  return true;
}

void ReplayPlayer::press_for_display(Key key) {
  const char letter = protocol::ascii(key);
  if (key == Key::escape || letter == 'q') {
    cursor_.pause();
    action_ = Action::leave;
  } else if (letter == '?') {
    cursor_.pause();
    dialogue_ = Dialogue::help;
    choice_ = 0;
  } else if (letter == 'b') {
    shows_bar_ = !shows_bar_;
  }
}

void ReplayPlayer::press_in_list(Key key, const LogSource& log) {
  constexpr int page_length = 10;
  const auto milestones = log.viewer().milestones();
  const int count = static_cast<int>(milestones.size());
  if (key == Key::up || key == key_of('k') || key == Key::page_up) {
    choice_ -= key == Key::page_up ? page_length : 1;
  } else if (key == Key::down || key == key_of('j') || key == Key::page_down) {
    choice_ += key == Key::page_down ? page_length : 1;
  } else if (key == Key::home || key == Key::end) {
    choice_ = key == Key::home ? 0 : count;
  } else if (key == Key::enter && choice_ < count) {
    cursor_.go_to(log.step_of(milestones[choice_]));
    dialogue_ = Dialogue::none;
  } else if (key == Key::escape || key == key_of('q') || key == key_of('m')) {
    dialogue_ = Dialogue::none;
  }
  choice_ = std::clamp(choice_, 0, std::max(count - 1, 0));
}

void ReplayPlayer::press_in_prompt(Key key, const LogSource& log) {
  constexpr std::size_t most_typed = 9;
  if (key == Key::enter || key == Key::escape) {
    dialogue_ = Dialogue::none;
    if (key == Key::enter && !typed_.empty()) {
      go_to_typed(log);
    }
  } else if (key == Key::backspace && !typed_.empty()) {
    typed_.pop_back();
  } else if (protocol::ascii(key) > ' ' && typed_.size() < most_typed) {
    typed_ += protocol::ascii(key);
  }
}

void ReplayPlayer::go_to_milestone(const LogSource& log, bool is_forward, bool is_depth) {
  std::optional<int> found;
  for (const protocol::Fields& milestone : log.viewer().milestones()) {
    const int step = log.step_of(milestone);
    if ((!is_depth || milestone.text("kind") == "depth") &&
        (is_forward ? step > log.step() && !found : step < log.step())) {
      found = step;
    }
  }
  if (found) {
    cursor_.go_to(*found);
  } else {
    message_ = fmt::format("There is no {} {}.", is_forward ? "later" : "earlier",
                           is_depth ? "depth" : "milestone");
  }
}

void ReplayPlayer::go_to_typed(const LogSource& log) {
  const bool is_depth = typed_.front() == 'd' || typed_.front() == 'D';
  const auto number = protocol::parse_integer(std::string_view(typed_).substr(is_depth ? 1 : 0));
  if (!number || *number < 0) {
    message_ = fmt::format("\"{}\" is neither a turn nor a depth.", typed_);
  } else if (is_depth) {
    const auto milestones = log.viewer().milestones();
    const auto found = std::ranges::find_if(milestones, [&](const protocol::Fields& milestone) {
      return milestone.has("depth") && milestone.number("depth") == *number;
    });
    if (found == milestones.end()) {
      message_ = fmt::format("This game has not reached depth {}.", *number);
    } else {
      cursor_.go_to(log.step_of(*found));
    }
  } else if (log.can_seek_turn()) {
    cursor_.go_to_turn(*number);
  } else {
    message_ = "This game's engine cannot go to a turn.";
  }
}

void ReplayPlayer::open_list(const LogSource& log) {
  const auto milestones = log.viewer().milestones();
  if (milestones.empty()) {
    message_ = "This game has no milestones.";
    return;
  }
  cursor_.pause();
  const auto passed = std::ranges::count_if(milestones, [&](const protocol::Fields& milestone) {
    return log.step_of(milestone) <= log.step();
  });
  choice_ = std::max(static_cast<int>(passed) - 1, 0);
  dialogue_ = Dialogue::milestones;
}

void ReplayPlayer::offer_take_over(const LogSource& log) {
  const Viewer& viewer = log.viewer();
  if (viewer.has_given_up()) {
    message_ = "A game that cannot be shown cannot be taken over.";
  } else if (viewer.status().has("ended") ? viewer.status().number("ended") != 0
                                          : cursor_.is_at_end()) {
    message_ = "The game is already over here. Step back to take over.";
  } else {
    dialogue_ = Dialogue::taking_over;
  }
}

}  // namespace gloam::daemon
