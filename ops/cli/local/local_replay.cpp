#include "ops/cli/local/local_replay.hpp"

#include <csignal>

#include "daemon/terminal/terminal.hpp"
#include "daemon/viewing/replay/replay_player.hpp"
#include "ops/cli/local/console.hpp"

namespace gloam::ops {
namespace {

class ReplayScreen : public daemon::LinkUser {
 public:
  ReplayScreen(daemon::Loop& loop, const daemon::Sandbox& sandbox, daemon::GameSoFar game,
               daemon::Terminal& terminal, std::function<std::string()> obstacle)
      : terminal_(terminal),
        obstacle_(std::move(obstacle)),
        player_(loop,
                std::make_unique<daemon::LogSource>(
                    loop, sandbox, daemon::TimedGame(std::move(game)),
                    daemon::ReplayPlayer::picture_size(terminal.kind().size)),
                {.may_take_over = true}, [this] { on_input(); }) {
    terminal.hand_to(*this);
  }

  void on_input() override {
    take_action();
    for (std::optional<protocol::Key> key; !is_closed_ && (key = terminal_.next_key());) {
      if (*key == protocol::control('r')) {
        terminal_.forget_screen();
      } else {
        player_.on_key(*key);
        take_action();
      }
    }
    if (terminal_.has_input_ended()) {
      close();
    }
    if (!is_closed_) {
      protocol::Screen screen(terminal_.kind().size);
      player_.draw(screen);
      terminal_.show(std::move(screen));
    }
  }

  void on_resize(protocol::Size size) override {
    player_.resize(size);
    on_input();
  }

  void close() {
    if (!std::exchange(is_closed_, true)) {
      terminal_.close(0, "");
    }
  }

  std::optional<std::uint32_t> taken_over_at() const { return taken_over_at_; }

 private:
  void take_action() {
    using Action = daemon::ReplayPlayer::Action;
    const Action action = player_.take_action();
    if (action == Action::take_over) {
      if (std::string reason = obstacle_(); !reason.empty()) {
        player_.say(std::move(reason));
        return;
      }
      taken_over_at_ = player_.position();
    }
    if (action != Action::stay) {
      close();
    }
  }

  daemon::Terminal& terminal_;
  std::function<std::string()> obstacle_;
  daemon::ReplayPlayer player_;
  std::optional<std::uint32_t> taken_over_at_;
  bool is_closed_ = false;
};

}  // namespace

std::optional<std::uint32_t> replay_locally(const daemon::Sandbox& sandbox, daemon::GameSoFar game,
                                            const std::function<std::string()>& obstacle) {
  daemon::Loop loop;
  Console console(loop);
  daemon::Terminal terminal(loop, console, Console::kind());
  console.serve(terminal);
  ReplayScreen screen(loop, sandbox, std::move(game), terminal, obstacle);
  loop.on_signals({SIGINT, SIGTERM, SIGHUP}, [&] { screen.close(); });
  loop.post([&] { screen.on_input(); });
  loop.run();
  return screen.taken_over_at();
}

}  // namespace gloam::ops
