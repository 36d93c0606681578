#include "web-scoreboard/http/heartbeat.hpp"

#include <algorithm>

namespace gloam::web {
namespace {

class Heartbeat : public SocketUser {
 public:
  Heartbeat(daemon::Loop& loop, Socket& socket, std::unique_ptr<SocketUser> user)
      : socket_(socket), user_(std::move(user)), timer_(loop) {
    beat();
  }

  void on_message(std::string_view bytes, bool is_text) override {
    // This is reached before the page can say that the line is down.
    constexpr int most_unanswered = 2;
    if (is_text && bytes == "beat") {
      unanswered_ = std::max(unanswered_ - 1, 0);
    } else if (unanswered_ > most_unanswered && !is_text) {
      socket_.close("");
    } else {
      user_->on_message(bytes, is_text);
    }
  }

  void on_drained() override { user_->on_drained(); }

 private:
  void beat() {
    constexpr int most_patience = 30;
    if (++unanswered_ > most_patience) {
      socket_.close("");
    }
    socket_.send_text("beat");
    timer_.start(std::chrono::seconds(1), [this] { beat(); });
  }

  Socket& socket_;
  std::unique_ptr<SocketUser> user_;
  daemon::Timer timer_;
  int unanswered_ = 0;
};

}  // namespace

Opener with_heartbeat(daemon::Loop& loop, Opener opener) {
  return [&loop, opener = std::move(opener)](Socket& socket) {
    return std::make_unique<Heartbeat>(loop, socket, opener(socket));
  };
}

}  // namespace gloam::web
