#include "ops/local/local_replay.hpp"

#include <csignal>

#include "daemon/playback/playback.hpp"
#include "daemon/terminal/terminal.hpp"
#include "ops/local/console.hpp"

namespace gloam::ops {
namespace {

class ReplayScreen : public daemon::LinkUser {
 public:
  ReplayScreen(daemon::Loop& loop, const daemon::Sandbox& sandbox, daemon::GameSoFar game,
               daemon::Terminal& terminal, std::function<std::string()> obstacle)
      : terminal_(terminal),
        obstacle_(std::move(obstacle)),
        playback_(loop, sandbox, std::move(game), terminal.kind().size, {.may_take_over = true},
                  [this] { on_input(); }) {
    terminal.hand_to(*this);
  }

  void on_input() override {
    grant_wish();
    for (std::optional<protocol::Key> key; !is_closed_ && (key = terminal_.next_key());) {
      if (*key == protocol::control('r')) {
        terminal_.forget_screen();
      } else {
        playback_.on_key(*key);
        grant_wish();
      }
    }
    if (terminal_.has_input_ended()) {
      close();
    }
    if (!is_closed_) {
      protocol::Screen screen(terminal_.kind().size);
      playback_.draw(screen);
      terminal_.show(std::move(screen));
    }
  }

  void on_resize(protocol::Size size) override {
    playback_.resize(size);
    on_input();
  }

  void close() {
    if (!std::exchange(is_closed_, true)) {
      terminal_.close(0, "");
    }
  }

  std::optional<std::uint32_t> taken_over_at() const { return taken_over_at_; }

 private:
  void grant_wish() {
    using Wish = daemon::Playback::Wish;
    const Wish wish = playback_.take_wish();
    if (wish == Wish::take_over) {
      if (std::string reason = obstacle_(); !reason.empty()) {
        playback_.say(std::move(reason));
        return;
      }
      taken_over_at_ = playback_.position();
    }
    if (wish != Wish::stay) {
      close();
    }
  }

  daemon::Terminal& terminal_;
  std::function<std::string()> obstacle_;
  daemon::Playback playback_;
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
