#include "daemon/play/live_game.hpp"

#include <ctime>

#include "daemon/base/system/log_events.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/play/blitz/blitz_timekeeper.hpp"

namespace gloam::daemon {
namespace {

using protocol::EventKind;
using protocol::Key;

constexpr std::chrono::milliseconds patience_before_pause{750};

}  // namespace

std::string describe(GameExit exit) {
  switch (exit) {
    case GameExit::left:
      return "Your game is saved.";
    case GameExit::ended:
      return "The game is over.";
    case GameExit::taken_over:
      return "Another login has taken over your game.";
    case GameExit::called_off:
      return "The tournament has closed, which ends your game.";
    case GameExit::engine_failed:
      return "The game's engine keeps failing. Your game is saved.";
  }
  return "";
}

LiveGame::LiveGame(const Workers& workers, const Sandbox& sandbox, GameSoFar game,
                   protocol::Fields players_options, std::unique_ptr<GameStore> store,
                   Task on_closed)
    : sandbox_(sandbox),
      workers_(workers),
      store_(std::move(store)),
      engine_(workers, sandbox, std::move(game),
              {[this](const protocol::Reply& reply) { on_reply(reply); },
               [this](const std::string& cause) { on_fault(cause); },
               [this] {
                 return terminal_ != nullptr && !is_terminal_lent_ && !terminal_->is_behind();
               }}),
      options_(std::move(players_options)),
      on_closed_(std::move(on_closed)),
      pause_timer_(workers.loop()) {
  if (so_far().is_party()) {
    party_clock_ = std::make_unique<PartyClock>(workers.loop(), [this] { advance(); });
  }
}

LiveGame::~LiveGame() = default;

void LiveGame::attach(Terminal& terminal, std::function<void(GameExit)> on_exit) {
  phase_ = Phase::playing;
  terminal_ = &terminal;
  terminal_kind_ = terminal.kind();
  on_exit_ = std::move(on_exit);
  terminal.hand_to(*this);
  last_event_time_ = Clock::now();
  engine_.restart(terminal_kind_);
  if (!so_far().greeting.empty()) {
    has_notice_until_key_ = true;
    engine_.show_notice(so_far().greeting);
  }
  const auto& point = so_far().resume_point;
  if (so_far().engine.is_guest() &&
      engine_.event_count() > (point ? point->event_count : 0) + events_per_question) {
    protocol::Screen screen(terminal_kind_.size);
    screen.write(0, 0, "Replaying your game since its last save...");
    terminal.show(std::move(screen));
  }
  if (party_clock_) {
    poll_for_news();
  }
  protocol::Log events = sitting_events();
  for (protocol::Event& event : events) {
    event.seat = static_cast<std::uint8_t>(so_far().seat);
  }
  events.insert(events.begin(), so_far().opening_events.begin(), so_far().opening_events.end());
  append(events, {});
}

// A guest game starts at the attach, and must know its size by then.
protocol::Log LiveGame::sitting_events() const {
  const protocol::Event attach{.kind = EventKind::attach,
                               .value = static_cast<std::uint64_t>(std::time(nullptr))};
  const protocol::Event resize = protocol::resize_event(terminal_kind_.size);
  return so_far().engine.is_guest() ? protocol::Log{resize, attach} : protocol::Log{attach, resize};
}

void LiveGame::detach() {
  terminal_ = nullptr;
  on_exit_ = nullptr;
  on_chat_key_ = nullptr;
  if (is_paused()) {
    stop_clock();  // The player may leave during an outage at no cost.
  }
  leave(GameExit::left);
}

void LiveGame::take_terminal_back() {
  is_terminal_lent_ = false;
  terminal_->hand_to(*this);
  on_resize(terminal_->kind().size);  // This repaints, and the reply resumes reading keys.
}

void LiveGame::leave(GameExit reason) {
  leaving_ = leaving_.value_or(reason);
  advance();
}

void LiveGame::on_resize(protocol::Size size) {
  terminal_kind_.size = size;
  unlogged_size_ = size;
  engine_.resize(size);
}

void LiveGame::on_drained() {
  if (std::exchange(has_missed_output_, false)) {
    engine_.repaint();
  }
}

void LiveGame::advance() {
  update_clock();
  take_next_step();
  update_clock();
  if (blitz_ && !is_closed()) {
    engine_.show_clock(ending_ ? "" : blitz_->words(is_paused() || store_->is_unreachable()));
  } else if (party_clock_ && !is_closed()) {
    engine_.show_clock(party_clock_->words());
  }
}

void LiveGame::take_next_step() {
  if (is_paused()) {
    discard_keys();
  }
  if (is_closed() || is_writing() || settle_options() || settle_clock() || settle_party() ||
      is_closed()) {
    return;
  }
  if (!left_files_.empty()) {
    store_->keep_save({.files = std::exchange(left_files_, {})}, while_writing([] {}));
  } else if (ending_ && phase_ != Phase::ending_stored) {
    store_->end(*ending_, while_writing([this] {
      phase_ = Phase::ending_stored;
      if (!receipt().empty()) {
        engine_.show_notice("Ledger receipt: " + receipt());
      }
    }));
  } else if (ending_) {
    await_dismissal();
  } else if (phase_ == Phase::unattached) {
    store_->release(while_writing([this] { close(GameExit::left); }));
  } else if (std::exchange(needs_diagnosis_, false)) {
    diagnose();
  } else if (std::exchange(has_diverged_, false)) {
    go_back_to_save();
  } else if (so_far().engine.is_guest() && engine_.is_idle() && (wants_to_leave_ || leaving_)) {
    keep_save();
  } else if (can_wind_down()) {
    wind_down();
  } else if (is_ready_for_keys()) {
    take_keys();
  }
}

// In a party, companions can keep the engine busy, so a seat waits only for its own keys.
bool LiveGame::is_ready_for_keys() const {
  return terminal_ != nullptr && !is_terminal_lent_ &&
         (engine_.is_idle() || (party_clock_ && engine_.has_shown(events_with_own_keys_)));
}

bool LiveGame::settle_options() {
  if (!engine_.is_idle() || ending_ || !so_far().engine.has_feature("options")) {
    return false;
  }
  if (const auto event = options_.take_event()) {
    commit({*event});
  } else if (const auto changed = options_.take_change()) {
    store_->keep_options(*changed, while_writing([] {}));
  }
  return is_writing();
}

protocol::Log LiveGame::take_own_keys() {
  protocol::Log keys = std::exchange(clicked_keys_, {});
  std::erase_if(keys, [this](const protocol::Event& event) {
    return blitz_ && blitz_->takes_key(event.key());
  });
  std::optional<Input> input;
  while (!leaving_ && !is_terminal_lent_ && keys.size() < most_keys_per_commit &&
         (input = terminal_->next_input())) {
    const std::optional<Key> key = plain_key(*input);
    if (!key) {
      // A click that follows keys was aimed at a screen that they are about to change.
      if (const auto place = clicked_place(*input);
          place && keys.empty() && so_far().engine.has_feature("click")) {
        awaits_click_ = true;
        engine_.click(*place);
        break;
      }
    } else if (*key == protocol::control('r')) {
      engine_.repaint();
    } else if (*key == protocol::control('t') && on_chat_key_) {
      is_terminal_lent_ = true;
    } else if (*key == protocol::control('c')) {
      leaving_ = GameExit::left;
    } else if (party_clock_ && *key == halt_key) {
      keys.push_back({.kind = EventKind::halt});
    } else if (!blitz_ || !blitz_->takes_key(*key)) {
      keys.push_back(protocol::key_event(*key));
    }
  }
  return keys;
}

void LiveGame::take_clicked_keys(std::string_view encoded) {
  constexpr std::size_t most_bytes = 600;  // That is 200 keys at most.
  try {
    for (const protocol::Event& event :
         protocol::decode_events(encoded.size() > most_bytes ? "" : encoded)) {
      clicked_keys_.push_back(protocol::key_event(event.key()));
    }
  } catch (const protocol::FormatError&) {
    return;  // The click then does nothing.
  }
}

void LiveGame::take_keys() {
  if (engine_.event_count() + 4 * most_keys_per_commit > protocol::most_events) {
    leaving_ = GameExit::left;  // The engine may ignore the event and play on.
    commit({{.kind = EventKind::forced_end, .data = "the log is full"}});
    return;
  }
  protocol::Log keys = so_far().engine.is_guest() ? take_guest_inputs() : take_own_keys();
  if (!keys.empty()) {
    fault_count_ = 0;  // The engine works, and only a player can reset this count.
    engine_.stop_animating();
    if (std::exchange(has_notice_until_key_, false)) {
      engine_.show_notice("");
    }
    if (blitz_) {
      const protocol::Log note = blitz_->events_before_keys();
      keys.insert(keys.begin(), note.begin(), note.end());
    }
    commit(std::move(keys), [this] { events_with_own_keys_ = engine_.event_count(); });
  } else if (leaving_ || (!is_terminal_lent_ && terminal_->has_input_ended())) {
    leave(GameExit::left);
  }
  if (is_terminal_lent_) {
    on_chat_key_();
  }
}

// The last screen stays until it is dismissed, so that a held key cannot hide a death.
void LiveGame::await_dismissal() {
  bool is_dismissed = leaving_.has_value();
  if (is_terminal_lent_ && !is_dismissed) {
    return;
  }
  while (!is_dismissed) {
    const auto key = terminal_->next_key();
    if (!key) {
      break;
    }
    is_dismissed = key == Key::enter || key == Key::escape || key == protocol::key_of(' ') ||
                   key == protocol::control('c');
  }
  if (is_dismissed || terminal_->has_input_ended()) {
    close(GameExit::ended);
  }
}

// Committed keys are played first, in case they end the game. If the last sitting already did that,
// a replay that nobody waits for is dropped.
bool LiveGame::can_wind_down() const {
  if (engine_.is_idle() || (party_clock_ && engine_.has_shown(events_with_own_keys_))) {
    return leaving_ || wants_to_leave_;
  }
  return leaving_ == GameExit::engine_failed || (leaving_ && !blitz_ && engine_.is_replaying() &&
                                                 !so_far().survey->has_moves_since_detach);
}

void LiveGame::wind_down() {
  if (leaving_ == GameExit::engine_failed || store_->is_unreachable()) {
    stop_clock();
  }
  protocol::Log events = blitz_ ? blitz_->take_parting_events() : protocol::Log();
  events.push_back({.kind = EventKind::detach});
  engine_.stop();
  commit(std::move(events), [this] {
    store_->release(while_writing([this] { close(leaving_.value_or(GameExit::left)); }));
  });
}

void LiveGame::close(GameExit reason) {
  if (std::exchange(phase_, Phase::closed) == Phase::closed) {
    return;
  }
  engine_.stop();
  if (blitz_) {
    blitz_->retire();
  }
  pause_timer_.cancel();
  news_timer_.cancel();
  terminal_ = nullptr;
  on_closed_();
  on_change_();
  if (const auto on_exit = std::exchange(on_exit_, nullptr)) {
    on_exit(reason);
  }
}

void LiveGame::commit(protocol::Log events, Task then) {
  using Centiseconds = std::chrono::duration<std::uint32_t, std::centi>;
  const auto delay = std::chrono::floor<Centiseconds>(Clock::now() - last_event_time_);
  last_event_time_ += delay;
  events.front().delay_cs = delay.count();
  if (const auto size = std::exchange(unlogged_size_, std::nullopt)) {
    events.insert(events.begin(), protocol::resize_event(*size));
  }
  // The server names the seat, so that no client can act for another.
  for (protocol::Event& event : events) {
    event.seat = static_cast<std::uint8_t>(so_far().seat);
  }
  if (const auto checkpoint =
          party_clock_ ? std::nullopt : std::exchange(unlogged_checkpoint_, std::nullopt)) {
    events.insert(events.begin(), protocol::checkpoint_event(*checkpoint, engine_.event_count()));
  }
  append(events, std::move(then));
}

void LiveGame::append(const protocol::Log& events, Task then) {
  const std::uint32_t first_event = engine_.event_count();
  const auto news = std::make_shared<protocol::Log>();
  has_news_ = false;
  const GameStore::Written done = while_writing([this, first_event, news, then = std::move(then)] {
    take_committed(first_event, *news);
    if (then) {
      then();
    }
    on_committed_(first_event, *news);
  });
  store_->append(first_event, events, [news, done](std::optional<protocol::Log> committed) {
    const bool is_held = committed.has_value();
    *news = std::move(committed).value_or(protocol::Log());
    done(is_held);
  });
}

void LiveGame::take_committed(std::uint32_t first_event, const protocol::Log& committed) {
  const std::size_t known = engine_.event_count() - first_event;
  if (known >= committed.size()) {
    return;
  }
  const protocol::Log events(committed.begin() + static_cast<std::ptrdiff_t>(known),
                             committed.end());
  engine_.feed(events);
  if (party_clock_) {
    note_partys_events(events);
  }
  on_change_();
}

GameStore::Written LiveGame::while_writing(Task then) {
  write_ = Write::under_way;
  pause_timer_.start(patience_before_pause, [this] {
    write_ = Write::overdue;
    engine_.show_notice(
        "Paused: the database is away. Nothing is lost. Keys are ignored, but Ctrl-C.");
    discard_keys();
  });
  return [this, then = std::move(then)](bool is_held) {
    const bool was_paused = std::exchange(write_, Write::none) == Write::overdue;
    pause_timer_.cancel();
    if (is_closed() || !is_held) {
      evict();
      return;
    }
    then();
    if (was_paused && party_clock_) {
      party_clock_->start_again();
    }
    if (was_paused && !has_notice_until_key_ && receipt().empty()) {
      engine_.show_notice("");
    }
    advance();
  };
}

// Keys typed during a pause are dropped, since the player could not see their effect.
void LiveGame::discard_keys() {
  while (terminal_ != nullptr && !is_terminal_lent_) {
    const auto key = terminal_->next_key();
    if (!key) {
      return;
    }
    if (key == protocol::control('c')) {
      const auto on_exit = on_exit_;
      detach();
      on_exit(GameExit::left);
    }
  }
}

void LiveGame::on_reply(const protocol::Reply& reply) {
  if (reply.disagreement && so_far().engine.is_guest()) {
    log_event(LogLevel::warning, "guest_diverged",
              {{"game", id()}, {"at", std::int64_t{reply.disagreement->event}}});
    engine_.stop();
    has_diverged_ = true;
    advance();
    return;
  }
  if (!reply.status.empty()) {
    status_ = reply.status;
    wants_to_leave_ = reply.leave;
    if (party_clock_) {
      party_clock_->follow(status_);
    }
  }
  if (terminal_ != nullptr && !is_terminal_lent_ && !reply.output.empty()) {
    const auto mouse = static_cast<MouseTracking>(status_.number("mouse") & 3);
    has_missed_output_ = has_missed_output_ || !terminal_->pass(reply.output, mouse);
  }
  if (terminal_ != nullptr && !is_terminal_lent_ && !reply.aside.empty()) {
    terminal_->note("aside", reply.aside);
  }
  if (!reply.clicked_keys.empty() && std::exchange(awaits_click_, false)) {
    take_clicked_keys(reply.clicked_keys);
  }
  if (!reply.status.empty()) {
    store_->note_progress(engine_.game().shown_events, status_);
  }
  std::uint32_t number = engine_.milestone_count() - reply.milestones.size();
  for (const protocol::Fields& milestone : reply.milestones) {
    store_->note_milestone(number++, milestone);
  }
  if (reply.options) {
    options_.hear_from_engine(*reply.options);
  }
  if (reply.checkpoint) {
    unlogged_checkpoint_ = reply.checkpoint;
  }
  if (reply.ending && !ending_) {
    ending_ = reply.ending;
    left_files_ = so_far().engine.is_guest() ? reply.folder : "";
    on_change_();
  }
  advance();
}

}  // namespace gloam::daemon
