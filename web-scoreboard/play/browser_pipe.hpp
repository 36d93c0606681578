#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "daemon/terminal/link.hpp"
#include "web-scoreboard/play/loop_notifier.hpp"

namespace gloam::web {

/// What is on its way between one browser's socket, on the web's loop, and its lobby, on the
/// players' loop. It is all that the two threads share. It owns neither end, so it may be destroyed
/// on any thread and at any time.
class BrowserPipe {
 public:
  /// The events that the lobby's end has not handled yet.
  struct Events {
    std::optional<protocol::Size> size;
    bool has_input = false;
    bool has_drained = false;
    bool is_flooded = false;
    bool is_dropped = false;
  };
  /// What the socket's end has not sent yet.
  struct Output {
    std::string bytes;
    std::optional<std::string> close_reason;
  };

  BrowserPipe(daemon::Loop& players_loop, daemon::Loop& web_loop)
      : lobby_notifier_(players_loop), socket_notifier_(web_loop) {}

  // The socket's end calls these.
  void on_output(daemon::Task listener) { socket_notifier_.listen(std::move(listener)); }
  Output take_output();
  /// Reports that all the output taken so far has left the socket.
  void note_sent();
  void type(std::string_view bytes);
  void resize(protocol::Size size);
  void drop();

  // The lobby's end calls these, which work as in daemon::Link.
  void on_events(daemon::Task listener) { lobby_notifier_.listen(std::move(listener)); }
  Events take_events();
  std::string read(std::size_t most);
  void write(std::string_view bytes);
  std::size_t backlog() const;
  void close(std::string reason);

 private:
  LoopNotifier lobby_notifier_;
  LoopNotifier socket_notifier_;

  mutable std::mutex mutex_;
  Events events_;
  std::string input_;
  Output output_;
  std::size_t bytes_in_socket_ = 0;
  bool takes_input_ = true;
  bool takes_output_ = true;
};

}  // namespace gloam::web
