#include "daemon/games/player_engine.hpp"

#include "daemon/engine_host/questions.hpp"

namespace gloam::daemon {

using protocol::RequestKind;

PlayerEngine::PlayerEngine(Loop& loop, const Sandbox& sandbox, GameSoFar game, Callbacks callbacks)
    : loop_(loop),
      sandbox_(sandbox),
      game_(std::move(game)),
      event_count_(static_cast<std::uint32_t>(protocol::decode_events(game_.encoded_log).size())),
      callbacks_(std::move(callbacks)),
      fault_timer_(loop) {}

void PlayerEngine::restart(const TerminalKind& terminal) {
  stop();
  try {
    const auto history = history_questions(
        protocol::without_voided_keys(protocol::decode_events(game_.encoded_log)));
    questions_.assign(history.begin(), history.end());
    process_ = std::make_unique<AsyncEngine>(
        loop_, sandbox_, *game_.engine.image, FileAccess::terminal_descriptions,
        AsyncEngine::Callbacks{[this](protocol::Reply reply) { on_reply(std::move(reply)); },
                               [this](const std::string& cause) { on_fault(cause); }});
  } catch (const std::exception& error) {
    fault_timer_.start({}, [this, cause = std::string(error.what())] { on_fault(cause); });
    return;
  }
  questions_.push_front(
      start_question(game_.setup, {{"use", "play"},
                                   {"term", terminal.name},
                                   {"unicode", terminal.has_unicode ? "1" : "0"},
                                   {"columns", std::to_string(terminal.size.columns)},
                                   {"rows", std::to_string(terminal.size.rows)}}));
  events_asked_ = 0;
  display_ = {{"notice", notice_}};
  ask_next();
}

void PlayerEngine::stop() {
  process_.reset();
  questions_.clear();
  fault_timer_.cancel();
}

void PlayerEngine::feed(const protocol::Log& events) {
  const auto count = static_cast<std::uint32_t>(events.size());
  std::string encoded = protocol::encode_events(events);
  game_.encoded_log += encoded;
  event_count_ += count;
  if (process_) {
    questions_.push_back({{RequestKind::events, std::move(encoded)}, count});
    ask_next();
  }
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

void PlayerEngine::repaint() {
  display_.set("repaint", 1);
  ask_next();
}

void PlayerEngine::ask_next() {
  if (!process_ || process_->is_busy()) {
    return;
  }
  if (questions_.empty() && !display_.empty()) {
    questions_.push_back({{RequestKind::display, std::exchange(display_, {}).encode()}});
  }
  if (!questions_.empty()) {
    asked_ = questions_.front().request.kind;
    events_asked_ += questions_.front().event_count;
    process_->ask(questions_.front());
    questions_.pop_front();
  }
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
