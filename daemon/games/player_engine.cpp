#include "daemon/games/player_engine.hpp"

#include "daemon/engine_host/questions.hpp"

namespace gloam::daemon {

using protocol::RequestKind;

void LogSurvey::extend(std::string_view encoded_events) {
  for (protocol::Reader in(encoded_events); !in.empty(); ++event_count) {
    if (const protocol::Event event = protocol::read_event({in, in, in, in});
        event.kind == protocol::EventKind::voided) {
      voided.insert(event.value);
    }
  }
}

PlayerEngine::PlayerEngine(Loop& loop, const Sandbox& sandbox, GameSoFar game, Callbacks callbacks)
    : loop_(loop),
      sandbox_(sandbox),
      game_(std::move(game)),
      callbacks_(std::move(callbacks)),
      fault_timer_(loop) {
  if (!game_.survey) {
    game_.survey.emplace().extend(game_.encoded_log);
  }
}

void PlayerEngine::restart(const TerminalKind& terminal) {
  stop();
  try {
    process_ = std::make_unique<AsyncEngine>(
        loop_, sandbox_, *game_.engine.image, FileAccess::terminal_descriptions,
        AsyncEngine::Callbacks{[this](protocol::Reply reply) { on_reply(std::move(reply)); },
                               [this](const std::string& cause) { on_fault(cause); }});
  } catch (const std::exception& error) {
    fault_timer_.start({}, [this, cause = std::string(error.what())] { on_fault(cause); });
    return;
  }
  asked_bytes_ = 0;
  events_asked_ = 0;
  history_count_ = event_count();
  ask(start_question(game_.setup, {{"use", "play"},
                                   {"term", terminal.name},
                                   {"unicode", terminal.has_unicode ? "1" : "0"},
                                   {"columns", std::to_string(terminal.size.columns)},
                                   {"rows", std::to_string(terminal.size.rows)}}));
  display_ = {{"notice", notice_}, {"overlay", overlay_}};
}

void PlayerEngine::stop() {
  process_.reset();
  fault_timer_.cancel();
}

void PlayerEngine::feed(const protocol::Log& events) {
  const std::string encoded = protocol::encode_events(events);
  game_.encoded_log += encoded;
  game_.survey->extend(encoded);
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

void PlayerEngine::repaint() {
  display_.set("repaint", 1);
  ask_next();
}

void PlayerEngine::ask_next() {
  if (!process_ || process_->is_busy()) {
    return;
  }
  if (events_asked_ < event_count()) {
    ask(next_events());
  } else if (!display_.empty()) {
    ask({{RequestKind::display, std::exchange(display_, {}).encode()}});
  }
}

// A piece at a time, so that a long log never holds up the loop.
Question PlayerEngine::next_events() {
  const bool is_history = events_asked_ < history_count_;
  const std::uint32_t end =
      std::min(is_history ? history_count_ : event_count(), events_asked_ + events_per_question);
  protocol::Reader in(std::string_view(game_.encoded_log).substr(asked_bytes_));
  protocol::Log events;
  for (; events_asked_ < end; ++events_asked_) {
    events.push_back(protocol::read_event({in, in, in, in}));
    if (game_.survey->voided.contains(events_asked_)) {
      events.back() = {.kind = protocol::EventKind::voided, .value = events_asked_};
    }
  }
  asked_bytes_ = game_.encoded_log.size() - in.remaining();
  return {
      {is_history ? RequestKind::history : RequestKind::events, protocol::encode_events(events)},
      static_cast<std::uint32_t>(events.size())};
}

void PlayerEngine::ask(const Question& question) {
  asked_ = question.request.kind;
  process_->ask(question);
}

void PlayerEngine::on_reply(protocol::Reply reply) {
  if (asked_ == RequestKind::events || asked_ == RequestKind::display) {
    game_.shown_events = events_asked_;
  }
  if (asked_ != RequestKind::events && asked_ != RequestKind::history) {
    reply = {.output = std::move(reply.output)};
  }
  if (reply.checkpoint && reply.checkpoint->event >= events_asked_) {
    on_fault("the engine broke the protocol: a checkpoint names an event that it has not had");
    return;
  }
  ask_next();
  callbacks_.on_reply(reply);
}

void PlayerEngine::on_fault(const std::string& cause) {
  stop();
  callbacks_.on_fault(cause);
}

}  // namespace gloam::daemon
