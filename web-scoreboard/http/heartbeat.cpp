#include "web-scoreboard/http/heartbeat.hpp"

#include <deque>

namespace gloam::web {
namespace {

/// This is reached before the page can say that the line is down.
constexpr std::chrono::milliseconds oldest_screen{3200};

class Heartbeat : public SocketUser {
 public:
  Heartbeat(daemon::Loop& loop, IsServing is_serving, Socket& socket,
            std::unique_ptr<SocketUser> user)
      : is_serving_(std::move(is_serving)), socket_(socket), user_(std::move(user)), timer_(loop) {
    beat();
  }

  void on_message(std::string_view bytes, bool is_text) override {
    if (is_text && bytes == "beat") {
      if (!unanswered_.empty()) {
        page_time_ = unanswered_.front();
        unanswered_.pop_front();
      }
    } else if (!is_text && Clock::now() - page_time_ > oldest_screen) {
      socket_.close("");
    } else {
      user_->on_message(bytes, is_text);
    }
  }

  void on_drained() override { user_->on_drained(); }

 private:
  using Clock = std::chrono::steady_clock;

  void beat() {
    if (Clock::now() - page_time_ > std::chrono::seconds(30)) {
      socket_.close("");
    } else if (is_serving_()) {
      unanswered_.push_back(Clock::now());
      socket_.send_text("beat");
    }
    timer_.start(std::chrono::seconds(1), [this] { beat(); });
  }

  IsServing is_serving_;
  Socket& socket_;
  std::unique_ptr<SocketUser> user_;
  daemon::Timer timer_;
  /// When each beat was sent.
  std::deque<Clock::time_point> unanswered_;
  /// When the last beat that the page has seen was sent.
  Clock::time_point page_time_ = Clock::now();
};

}  // namespace

Opener with_heartbeat(daemon::Loop& loop, const IsServing& is_serving, Opener opener) {
  return [&loop, is_serving, opener = std::move(opener)](Socket& socket) {
    return std::make_unique<Heartbeat>(loop, is_serving, socket, opener(socket));
  };
}

}  // namespace gloam::web
