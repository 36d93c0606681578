#include "daemon/lobby/pages/guests/recording_page.hpp"

#include <fmt/core.h>

#include <limits>

#include "daemon/guests/sandbox/errands.hpp"
#include "daemon/lobby/look.hpp"
#include "daemon/lobby/widgets/text_page.hpp"
#include "daemon/playback/furniture.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

std::vector<std::string> recording_help(sql::Connection& /*database*/) {
  return {"Space            pause or play",
          "+ -              faster, slower",
          "Left Right , .   one frame back or on",
          "PgUp PgDn        50 frames back or on",
          "0 to 9           to that tenth of the recording",
          "Home End         the beginning, the end",
          "h j k l          move over a screen that is larger than yours",
          "b                hide or show the bar",
          "q Esc            leave"};
}

}  // namespace

std::string clock_text(std::chrono::seconds time) {
  const std::int64_t seconds = time.count();
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void RecordingPage::on_shown() {
  if (projector_) {
    return;
  }
  const Services& services = visit().services();
  // An imported one takes long the first time, and must hold up no list.
  fetch(
      Lane::downloads,
      [id = id_, reader = visit().account(),
       &jail = services.guests.repertoire().jail()](sql::Connection& database) {
        return playable_recording(database, visible_recording(database, id, reader),
                                  std::bind_front(develop_in_jail, std::cref(jail)));
      },
      [this, &services](PlayableRecording recording) {
        ticket_ = services.gate.admit_viewer(workers().requester(), Gate::Viewing::extra);
        projector_.emplace(workers(), std::move(recording),
                           start_ == Start::end ? std::numeric_limits<int>::max() : 0,
                           [this] { visit().proceed(); });
        projector_->set_paused(start_ == Start::end);
      });
}

void RecordingPage::on_failure(const Failure& failure) {
  Page::on_failure(failure);
  visit().go_back();
}

std::optional<int> RecordingPage::frame_for(protocol::Key key) const {
  using protocol::Key;
  constexpr int page_frames = 50;
  const char letter = protocol::ascii(key);
  const int frame = projector_->frame();
  if (key == Key::left || key == Key::right || letter == ',' || letter == '.') {
    return key == Key::left || letter == ',' ? frame - 1 : frame + 1;
  }
  if (key == Key::page_up || key == Key::page_down) {
    return key == Key::page_up ? frame - page_frames : frame + page_frames;
  }
  if (key == Key::home || key == Key::end) {
    return key == Key::home ? 0 : projector_->last_frame();
  }
  if (letter >= '0' && letter <= '9') {
    return static_cast<int>(std::int64_t{projector_->last_frame()} * (letter - '0') / 10);
  }
  return std::nullopt;
}

void RecordingPage::on_key(protocol::Key key) {
  using protocol::Key;
  const char letter = protocol::ascii(key);
  if (look::means_back(key)) {
    projector_->set_paused(true);
    visit().go_back();
  } else if (const auto frame = frame_for(key)) {
    projector_->set_paused(true);
    projector_->go_to(*frame);
  } else if (letter == ' ') {
    const bool was_playing = projector_->is_playing();
    if (projector_->frame() == projector_->last_frame()) {
      projector_->go_to(0);
    }
    projector_->set_paused(was_playing);
  } else if (letter == '+' || letter == '=' || letter == '-') {
    projector_->change_speed(letter == '-' ? -1 : 1);
  } else if (letter == 'b') {
    shows_bar_ = !shows_bar_;
  } else if (letter == '?') {
    projector_->set_paused(true);
    visit().open<TextPage>("Replay keys", recording_help);
  } else if (const std::size_t way = std::string_view("kjhl").find(letter); way < 4) {
    look::pan(protocol::key_of(code(Key::up) + way), corner_);
  }
}

void RecordingPage::draw(protocol::Screen& screen) {
  if (!projector_) {
    return;
  }
  look::paste_part(screen, projector_->screen(), corner_);
  if (!projector_->failure().empty()) {
    furniture::draw_line(screen, as_sentence(projector_->failure()));
  } else if (shows_bar_) {
    constexpr int gauge_width = 12;
    const int shown = std::max(projector_->shown_frame(), 0);
    const int last = projector_->last_frame();
    const int notch = projector_->speed_notch();
    const std::string gauge(last == 0 ? gauge_width : std::int64_t{gauge_width} * shown / last,
                            '=');
    furniture::draw_line(
        screen,
        fmt::format(
            "{:7} {:>4} [{:{}}] {} frame {}/{} | b bar  ? help  q leave",
            projector_->is_playing()            ? "Playing"
            : projector_->shown_frame() == last ? "The end"
                                                : "Paused",
            fmt::format("{}{}x", notch < 0 ? "1/" : "", 1 << std::abs(notch)), gauge, gauge_width,
            clock_text(std::chrono::floor<std::chrono::seconds>(projector_->time())), shown, last));
  }
}

}  // namespace gloam::daemon
