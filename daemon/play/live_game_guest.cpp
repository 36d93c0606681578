// What a live game does only for a guest game.

#include "daemon/play/live_game.hpp"
#include "daemon/terminal/guest_events.hpp"

namespace gloam::daemon {

// A guest game needs Ctrl-C and Ctrl-T for itself, and draws nothing new until it knows of a
// resize.
protocol::Log LiveGame::take_guest_inputs() {
  protocol::Log inputs;
  if (const auto size = std::exchange(unlogged_size_, std::nullopt)) {
    inputs.push_back(protocol::resize_event(*size));
  }
  std::optional<Input> input;
  while (!is_terminal_lent_ && inputs.size() < most_keys_per_commit &&
         (input = terminal_->next_input())) {
    if (opens_guest_menu(*input) && on_chat_key_) {
      is_terminal_lent_ = true;
      continue;
    }
    if (*input == Input(KeyPress{protocol::control('r')})) {
      engine_.repaint();
    }
    inputs.push_back(input_event(*input));
  }
  return inputs;
}

// A sitting stays open when its player goes, so that they come back to the same screen. The game is
// hung up on only if it is already over, or would take long to replay.
void LiveGame::keep_save() {
  constexpr std::chrono::seconds longest_replay{4};
  const bool hangs_up = !wants_to_leave_;
  const char* const how = !hangs_up                                   ? "made"
                          : engine_.processor_time() > longest_replay ? "hang_up"
                                                                      : "if_over";
  engine_.fetch_save(how, [this, hangs_up](std::optional<GuestSave> save) {
    if (!save) {
      wind_down();
      return;
    }
    save->point.event_count += hangs_up ? 1 : 0;
    const auto store = [this, kept = *std::move(save)] {
      store_->keep_save(kept, while_writing([this, ending = kept.ending] {
                          ending_ = ending;
                          ending ? on_change_() : wind_down();
                        }));
    };
    hangs_up ? append({{.kind = protocol::EventKind::hang_up}}, store) : store();
  });
}

// To play on would be to play another game, in which the same keys may have been fatal.
void LiveGame::go_back_to_save() {
  const auto& point = so_far().resume_point;
  protocol::Log events = sitting_events();
  events.insert(events.begin(), {.kind = protocol::EventKind::voided,
                                 .value = point ? point->event_count : 0,
                                 .data = std::string(protocol::all_since)});
  unlogged_checkpoint_.reset();
  commit(std::move(events), [this] {
    has_notice_until_key_ = true;
    engine_.restart(terminal_kind_);
    engine_.show_notice(
        "The game did not replay the same. It goes on from its last save, unranked.");
  });
}

}  // namespace gloam::daemon
