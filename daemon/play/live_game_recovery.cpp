// What a live game does when its engine fails.

#include <fmt/core.h>

#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "daemon/play/live_game.hpp"

namespace gloam::daemon {

void LiveGame::on_fault(const std::string& cause) {
  log_event(LogLevel::warning, "engine_fault", {{"game", id()}, {"cause", cause}});
  fault_ = cause;
  update_clock();
  if (++fault_count_ == 1) {
    engine_.restart(terminal_kind_);
  } else if (ending_) {
    leave(GameExit::ended);
  } else {
    needs_diagnosis_ = true;
    advance();
  }
}

// A key is voided only if nobody saw its result and it crashes a fresh verifier too.
void LiveGame::diagnose() {
  workers_.during(lifetime_).run(
      Lane::diagnosis,
      [&sandbox = sandbox_, game = engine_.game()](sql::Connection&) {
        return find_fatal_key(sandbox, game.engine, game.setup,
                              protocol::decode_events(game.encoded_log), game.shown_events);
      },
      lifetime_.guard([this](std::optional<std::uint32_t> fatal_key) {
        if (!fatal_key || is_closed()) {
          restart_or_give_up();
          return;
        }
        log_warning(fmt::format("game {}: event {} is voided", id(), *fatal_key));
        commit({{.kind = protocol::EventKind::voided, .value = *fatal_key}}, [this] {
          has_notice_until_key_ = true;
          engine_.restart(terminal_kind_);
          engine_.show_notice("A key crashed the game and was voided. The game goes on, unranked.");
        });
      }),
      lifetime_.guard([this](const Failure&) { restart_or_give_up(); }));
}

void LiveGame::restart_or_give_up() {
  constexpr int most_faults_in_a_row = 8;
  if (fault_count_ >= most_faults_in_a_row) {
    leaving_ = GameExit::engine_failed;
    advance();
  } else if (!is_closed()) {
    engine_.restart(terminal_kind_);
  }
}

}  // namespace gloam::daemon
