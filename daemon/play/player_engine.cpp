#include "daemon/play/player_engine.hpp"

#include "daemon/engines/host/questions.hpp"

namespace gloam::daemon {

using protocol::RequestKind;

PlayerEngine::PlayerEngine(const Workers& workers, const Sandbox& sandbox, GameSoFar game,
                           Callbacks callbacks)
    : workers_(workers),
      sandbox_(sandbox),
      game_(std::move(game)),
      callbacks_(std::move(callbacks)),
      fault_timer_(workers.loop()),
      animation_(workers.loop(), [this] { tick(); }) {
  if (!game_.survey) {
    game_.survey.emplace().extend(game_.encoded_log);
  }
}

bool PlayerEngine::has_shown_all() const {
  return has_drawn_ && game_.shown_events == event_count();
}

void PlayerEngine::restart(const TerminalKind& terminal) {
  stop();
  try {
    process_ = std::make_unique<AsyncEngine>(
        workers_.loop(), sandbox_, *game_.engine.image, FileAccess::terminal_descriptions,
        AsyncEngine::Callbacks{[this](protocol::Reply reply) { on_reply(std::move(reply)); },
                               [this](const std::string& cause) { on_fault(cause); }});
  } catch (const std::exception& error) {
    fault_timer_.start({}, [this, cause = std::string(error.what())] { on_fault(cause); });
    return;
  }
  cursor_ = LogCursor(game_.resume_point);
  milestone_count_ = 0;
  history_count_ = event_count();
  ask(start_question(game_.setup, {{"use", "play"},
                                   {"spoken", terminal.is_spoken ? "1" : "0"},
                                   {"aside", terminal.is_page ? "1" : "0"},
                                   {"seat", std::to_string(game_.seat)},
                                   {"term", terminal.name},
                                   {"unicode", terminal.has_unicode ? "1" : "0"},
                                   {"columns", std::to_string(terminal.size.columns)},
                                   {"rows", std::to_string(terminal.size.rows)}}));
  display_ = {{"notice", notice_}, {"overlay", overlay_}, {"clock", clock_}};
}

void PlayerEngine::stop() {
  process_.reset();
  has_drawn_ = false;
  save_fetch_.reset();
  fault_timer_.cancel();
  stop_animating();
}

void PlayerEngine::feed(const protocol::Log& events) {
  const std::string encoded = protocol::encode_events(events);
  game_.encoded_log += encoded;
  game_.survey->extend(encoded);
  stop_animating();
  ask_next();
}

void PlayerEngine::resize(protocol::Size size) {
  display_.set("columns", size.columns);
  display_.set("rows", size.rows);
  repaint();
}

void PlayerEngine::show_notice(std::string_view notice) {
  notice_ = notice;
  display_.set("notice", notice);
  ask_next();
}

void PlayerEngine::show_overlay(std::string_view lines) {
  if (overlay_ != lines) {
    overlay_ = lines;
    display_.set("overlay", lines);
    ask_next();
  }
}

void PlayerEngine::show_clock(std::string_view words) {
  if (clock_ != words) {
    clock_ = words;
    display_.set("clock", words);
    ask_next();
  }
}

void PlayerEngine::repaint() {
  display_.set("repaint", 1);
  ask_next();
}

void PlayerEngine::click(protocol::Position place) {
  stop_animating();
  display_.set("click_column", place.column);
  display_.set("click_row", place.row);
  ask_next();
}

void PlayerEngine::fetch_save(std::string how, std::function<void(std::optional<GuestSave>)> done) {
  save_fetch_ = {std::move(how), std::move(done)};
  ask_for_save();
}

void PlayerEngine::ask_for_save() {
  const protocol::Fields wanted{{"save", save_fetch_->how},
                                {"offset", std::to_string(save_fetch_->bytes.size())}};
  // NetHack can spin for ever after a hang-up.
  ask({.request = {RequestKind::folder, wanted.encode()}, .patience = std::chrono::seconds(3)});
}

// A larger save is not kept, and its game is replayed from an earlier point.
void PlayerEngine::on_piece_of_save(const std::string& piece) {
  constexpr std::size_t most_save_bytes = 32 << 20;
  save_fetch_->bytes += piece;
  if (!piece.empty() && save_fetch_->bytes.size() <= most_save_bytes) {
    ask_for_save();
    return;
  }
  const SaveFetch fetch = *std::move(save_fetch_);
  stop();
  std::optional<GuestSave> save;
  try {
    if (protocol::Reader in(fetch.bytes); piece.empty() && !in.empty()) {
      save = {{cursor_.events(), std::string(in.text())},
              fetch.ending,
              std::string(in.raw(in.remaining()))};
    }
  } catch (const protocol::FormatError&) {
    // The game is replayed instead.
  }
  fetch.done(std::move(save));
}

void PlayerEngine::stop_animating() {
  animation_.cancel();
  has_asked_for_frames_ = false;
}

bool PlayerEngine::wants_frames() const {
  return (overload_ == nullptr || overload_->allows_animation()) && callbacks_.wants_frames();
}

void PlayerEngine::tick() {
  if (!wants_frames()) {
    animation_.cancel();
  }
  display_.set("frame", "");
  ask_next();
}

void PlayerEngine::ask_next() {
  if (!process_ || process_->is_busy()) {
    return;
  }
  if (cursor_.events() < event_count()) {
    ask(next_events());
  } else if (!display_.empty()) {
    if (const auto frame = animation_.frame()) {
      display_.set("frame", *frame);
    }
    ask({{RequestKind::display, std::exchange(display_, {}).encode()}});
  }
}

Question PlayerEngine::next_events() {
  const bool is_history = cursor_.events() < history_count_;
  const std::uint32_t end =
      std::min(is_history ? history_count_ : event_count(), cursor_.events() + events_per_question);
  return cursor_.advance(game_, is_history ? RequestKind::history : RequestKind::events, end);
}

void PlayerEngine::ask(Question question) {
  asked_ = question.request.kind;
  key_asked_at_ = asked_ == RequestKind::events && question.event_count == 1
                      ? std::optional(Overload::Clock::now())
                      : std::nullopt;
  has_asked_for_frames_ =
      asked_ == RequestKind::events && wants_frames() && game_.engine.has_feature("animation");
  if (has_asked_for_frames_) {
    question.request.kind = RequestKind::animate;
  }
  if (asked_ == RequestKind::history && has_long_history()) {
    process_->ask_in_turn(workers_, Lane::resuming, std::move(question));
  } else {
    demote_if_busy();
    process_->ask(question);
  }
}

// No person keeps an engine busy for a quarter of the time, so such an engine gets a lower
// priority.
void PlayerEngine::demote_if_busy() {
  const auto now = std::chrono::steady_clock::now();
  if (!has_drawn_) {
    usage_.reset();
  } else if (!usage_ || now - usage_->first > std::chrono::seconds(2)) {
    const std::chrono::nanoseconds used = process_->processor_time();
    if (usage_ && 4 * (used - usage_->second) > now - usage_->first) {
      process_->lower_priority();
    }
    usage_ = {now, used};
  }
}

void PlayerEngine::on_reply(protocol::Reply reply) {
  if (asked_ == RequestKind::folder) {
    save_fetch_->ending = reply.ending ? reply.ending : save_fetch_->ending;
    on_piece_of_save(reply.folder);
    return;
  }
  // A guest game, or one that has been slowed on purpose, can be late on a machine with time to
  // spare.
  if (overload_ != nullptr && key_asked_at_ && !game_.engine.is_guest() &&
      !process_->has_low_priority()) {
    overload_->note_answer(std::hash<std::string>()(game_.setup.player),
                           Overload::Clock::now() - *key_asked_at_);
  }
  if (asked_ == RequestKind::events || asked_ == RequestKind::display) {
    game_.shown_events = cursor_.events();
    has_drawn_ = true;
  }
  if (asked_ != RequestKind::events && asked_ != RequestKind::history) {
    reply = {.output = std::move(reply.output),
             .clicked_keys = std::move(reply.clicked_keys),
             .aside = std::move(reply.aside)};
  }
  if (is_replaying()) {
    reply.status = {};  // That status is long out of date.
  }
  if (reply.checkpoint && reply.checkpoint->event >= cursor_.events()) {
    on_fault("the engine broke the protocol: a checkpoint names an event that it has not had");
    return;
  }
  milestone_count_ += reply.milestones.size();
  if (has_asked_for_frames_) {
    animation_.begin(reply.frames);
  } else {
    animation_.on_drawn();
  }
  ask_next();
  callbacks_.on_reply(reply);
}

void PlayerEngine::on_fault(const std::string& cause) {
  if (save_fetch_) {
    save_fetch_->bytes.clear();
    on_piece_of_save("");
    return;
  }
  stop();
  callbacks_.on_fault(cause);
}

}  // namespace gloam::daemon
