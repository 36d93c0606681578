#include "daemon/viewing/screens/viewer.hpp"

#include <fmt/core.h>

#include <utility>

#include "daemon/base/system/logging.hpp"
#include "daemon/engines/host/questions.hpp"
#include "game/protocol/log/party.hpp"
#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::daemon {

using protocol::RequestKind;

Viewer::Viewer(Loop& loop, const Sandbox& sandbox, GameSoFar game, protocol::Size size,
               std::string panel, Task on_frame, std::optional<std::uint32_t> position)
    : loop_(loop),
      sandbox_(sandbox),
      game_(std::move(game)),
      size_(size),
      panel_(std::move(panel)),
      on_frame_(std::move(on_frame)),
      timer_(loop),
      gap_timer_(loop),
      animation_(loop, [this] { redraw(); }),
      screen_(size) {
  if (position) {
    goal_.set("events", *position);
  }
  if (!game_.survey) {
    game_.survey.emplace().extend(game_.encoded_log);
  }
  restart();
}

void Viewer::share_time(Workers workers, bool is_essential) {
  workers_ = std::move(workers);
  gives_way_ = !is_essential;
  if (process_ && gives_way_) {
    process_->lower_priority();
  }
}

void Viewer::feed(const protocol::Log& committed_events, const Overload& overload) {
  const std::string encoded = protocol::encode_events(committed_events);
  game_.encoded_log += encoded;
  game_.survey->extend(encoded);
  if (goal_.empty()) {
    stop_animating();
    may_animate_ = overload.allows_animation();
    has_arrived_ = has_arrived_ && committed_events.empty();
  }
  if (protocol::count_events(committed_events, protocol::EventKind::voided) > 0) {
    fault_count_ = 0;  // The voided key may be what crashed this engine too.
    restart();
  } else if (overload.frame_gap().count() == 0) {
    ask_next();
  } else if (!std::exchange(is_in_gap_, true)) {
    // Each game has its own phase, or all their frames would come at once.
    const auto gap = overload.frame_gap();
    const auto phase =
        std::chrono::ceil<std::chrono::milliseconds>(Overload::Clock::now().time_since_epoch()) +
        std::chrono::milliseconds(game_.setup.id * 617);
    gap_timer_.start(gap - phase % gap, [this] {
      is_in_gap_ = false;
      ask_next();
    });
  }
}

void Viewer::resize(protocol::Size size) {
  size_ = size;
  redraw();
}

void Viewer::show_panel(std::string panel) {
  panel_ = std::move(panel);
  redraw();
}

void Viewer::seek(std::uint32_t position, bool animates) {
  may_animate_ = animates;
  go_to({{"events", std::to_string(position)}});
}

void Viewer::seek_turn(std::int64_t turn) {
  may_animate_ = false;
  go_to({{"turn", std::to_string(turn)}});
}

void Viewer::go_to(protocol::Fields goal) {
  goal_ = std::move(goal);
  stop_animating();
  must_move_ = true;
  has_arrived_ = false;
  ask_next();
}

void Viewer::redraw() {
  must_display_ = true;
  if (has_given_up()) {
    timer_.start({}, [this] { show_failure_screen(); });
  }
  ask_next();
}

void Viewer::stop_animating() {
  animation_.cancel();
  has_asked_for_frames_ = false;
}

void Viewer::restart() {
  stop_animating();
  may_animate_ = false;
  process_.reset();
  timer_.cancel();
  try {
    process_ = std::make_unique<AsyncEngine>(
        loop_, sandbox_, *game_.engine.image, FileAccess::none,
        AsyncEngine::Callbacks{[this](protocol::Reply reply) { on_reply(std::move(reply)); },
                               [this](const std::string& cause) { on_fault(cause); }});
  } catch (const std::exception& error) {
    timer_.start({}, [this, cause = std::string(error.what())] { on_fault(cause); });
    return;
  }
  if (gives_way_) {
    process_->lower_priority();
  }
  cursor_ = LogCursor(goal_.empty() ? game_.resume_point : nullptr);
  history_count_ = game_.survey->event_count;
  differences_.clear();
  milestones_.clear();
  must_start_ = must_display_ = must_move_ = true;
  is_placed_ = has_arrived_ = false;
  ask_next();
}

void Viewer::ask_next() {
  if (!process_ || process_->is_busy()) {
    return;
  }
  if (const auto question = next_question()) {
    const RequestKind kind = question->request.kind;
    asked_ = kind == RequestKind::animate  ? RequestKind::events
             : kind == RequestKind::resume ? RequestKind::history
                                           : kind;
    if (gives_way_ || (workers_ && kind == RequestKind::history)) {
      process_->ask_in_turn(*workers_, Lane::viewing, *question);
    } else {
      process_->ask(*question);
    }
  }
}

std::optional<Question> Viewer::next_question() {
  if (std::exchange(must_start_, false)) {
    return start_question(game_.setup, {{"use", "view"}, {"seekable", goal_.empty() ? "0" : "1"}});
  }
  const std::uint32_t event_count = game_.survey->event_count;
  if (!goal_.empty() || event_count - cursor_.events() > events_per_question) {
    history_count_ = event_count;
    must_move_ = must_move_ || goal_.empty();
  }
  if (cursor_.events() < history_count_) {
    return cursor_.advance(game_, RequestKind::history,
                           std::min(history_count_, cursor_.events() + events_per_question));
  }
  // A new process reaches its position before any later resize, which bounds the held pictures.
  if (must_display_ && differences_.empty()) {
    must_display_ = false;
    protocol::Fields display{{"panel", panel_}};
    display.set("columns", size_.columns);
    display.set("rows", size_.rows);
    if (const auto frame = animation_.frame()) {
      display.set("frame", *frame);
    }
    return Question{{RequestKind::display, display.encode()}};
  }
  if (!std::exchange(must_move_, false) && cursor_.events() == event_count) {
    return std::nullopt;
  }
  has_asked_for_frames_ = std::exchange(may_animate_, false) && is_placed_ &&
                          protocol::PanelChoice::from(panel_).page.empty() &&
                          game_.engine.has_feature("animation");
  if (!goal_.empty()) {
    protocol::Fields seek = goal_;
    seek.set("animate", has_asked_for_frames_ ? 1 : 0);
    return seek_question(game_.engine, seek);
  }
  return cursor_.advance(game_, has_asked_for_frames_ ? RequestKind::animate : RequestKind::events,
                         event_count);
}

void Viewer::on_reply(protocol::Reply reply) {
  constexpr std::size_t most_milestones = 1024;
  if (asked_ == RequestKind::history || asked_ == RequestKind::events) {
    end_status_ = reply.status;
    reply.milestones.resize(
        std::min(reply.milestones.size(), most_milestones - milestones_.size()));
    milestones_.insert(milestones_.end(), reply.milestones.begin(), reply.milestones.end());
  }
  if (asked_ == RequestKind::events || asked_ == RequestKind::seek) {
    is_placed_ = true;
    must_move_ = must_move_ || is_still_seeking(game_.engine, reply);
    has_arrived_ = !must_move_ && (!goal_.empty() || cursor_.events() == game_.survey->event_count);
  }
  if (std::exchange(has_asked_for_frames_, false)) {
    animation_.begin(reply.frames);
  } else {
    animation_.on_drawn();
  }
  if (asked_ != RequestKind::start && asked_ != RequestKind::history) {
    differences_.push_back(std::move(reply.cells));
  }
  if (!is_placed_ || differences_.empty()) {
    ask_next();
    return;
  }
  try {
    if (differences_.size() > 1) {
      screen_.clear();  // A new process starts from a blank screen.
    }
    for (const std::string& difference : std::exchange(differences_, {})) {
      protocol::apply_difference(screen_, difference);
    }
  } catch (const protocol::FormatError& error) {
    on_fault(error.what());
    return;
  }
  status_ = std::move(reply.status);
  ++frame_count_;
  ask_next();
  on_frame_();
}

void Viewer::on_fault(const std::string& cause) {
  constexpr std::chrono::milliseconds pause_per_fault{100};
  log_warning(fmt::format("a viewer of game {} failed: {}", game_.setup.id, cause));
  process_.reset();
  stop_animating();
  if (++fault_count_ < most_faults) {
    timer_.start(fault_count_ * pause_per_fault, [this] { restart(); });
  } else {
    show_failure_screen();
  }
}

void Viewer::show_failure_screen() {
  constexpr std::string_view text = "This game cannot be shown: its engine keeps failing.";
  screen_ = protocol::Screen(size_);
  screen_.write(std::max((size_.columns - static_cast<int>(text.size())) / 2, 0), size_.rows / 2,
                text);
  ++frame_count_;
  on_frame_();
}

}  // namespace gloam::daemon
