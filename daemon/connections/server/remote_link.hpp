#pragma once

#include <map>

#include "daemon/base/loop/loop.hpp"
#include "daemon/connections/messages/connection_messages.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

/// The server's end of a link whose client is served by a connection's process.
class RemoteLink : public Link {
 public:
  /// `wake` asks the connection to call `flush` soon.
  RemoteLink(std::uint32_t id, Task wake) : id_(id), wake_(std::move(wake)) {}

  /// Takes `open`, which completes the caller. These two throw FormatError for what no client can
  /// have caused.
  void open(const ConnectionMessage& message, Caller caller, const LinkUserFactory& answer,
            bool is_browser);
  /// Takes `input`, `resize` or `sent`.
  void hear(const ConnectionMessage& message);
  /// Appends the messages that the process has room for.
  void flush(std::string& frames);
  bool has_user() const { return user_ != nullptr; }
  bool is_closed() const { return is_closed_; }

  std::string read(std::size_t most) override;
  bool has_input_ended() const override { return has_seen_end_ && inbox_.empty(); }
  void write(std::string_view bytes) override;
  std::size_t backlog() const override;
  void note(const std::string& kind, const protocol::Fields& fields) override;
  void close(int exit_status, std::string_view complaint) override;

 private:
  void take_input(std::string_view bytes, bool has_ended);

  std::uint32_t id_;
  Task wake_;
  bool has_terminal_ = false;
  bool is_page_ = false;
  bool has_seen_end_ = false;
  bool is_flooded_ = false;
  std::string inbox_;
  std::string outbox_;
  std::map<std::string, std::string> unsent_notes_;
  /// Output that the process has been given, and has not reported as sent.
  std::size_t unreported_ = 0;
  bool owes_drained_ = false;
  bool is_closed_ = false;
  std::optional<ConnectionMessage> unsent_close_;
  std::unique_ptr<LinkUser> user_;
};

}  // namespace gloam::daemon
