#pragma once

#include <libssh/callbacks.h>

#include <map>
#include <memory>

#include "daemon/base/loop/loop.hpp"
#include "daemon/connections/ssh/pty_request.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

/// One session channel, which runs a lobby or a command. libssh's callbacks only record what
/// happened, because they can come in the middle of any call to libssh.
class SshChannel : public Link {
 public:
  /// `wake` asks the connection to call `dispatch` and `flush` soon.
  SshChannel(ssh_channel channel, Caller caller, Task wake);
  SshChannel(const SshChannel&) = delete;
  SshChannel& operator=(const SshChannel&) = delete;
  ~SshChannel() override;

  /// Returns whether the request is for this channel.
  bool note_terminal(const PtyRequest& request);
  /// Acts on what the callbacks have recorded.
  void dispatch(const LinkUserFactory& answer);
  /// Sends a bounded amount. Returns whether more could be sent right away.
  bool flush();
  bool is_finished() const { return is_finished_; }
  bool has_started() const { return user_ != nullptr; }

  std::string read(std::size_t most) override;
  bool has_input_ended() const override { return has_seen_eof_ && inbox_.empty(); }
  void write(std::string_view bytes) override;
  std::size_t backlog() const override { return outbox_.size(); }
  void close(int exit_status, std::string_view complaint) override;

 private:
  void install_callbacks();
  int note_request(const char* command);
  void note_data(std::string_view bytes);
  void start(const LinkUserFactory& answer);
  bool send_piece(std::string& bytes, bool is_error);

  ssh_channel channel_;
  ssh_channel_callbacks_struct callbacks_{};
  Task wake_;

  Caller caller_;
  std::map<std::string, std::string, std::less<>> locale_variables_;
  bool is_requested_ = false;
  bool has_new_input_ = false;
  bool has_seen_eof_ = false;
  bool is_flooded_ = false;
  std::optional<protocol::Size> new_size_;

  std::string inbox_;
  std::string outbox_;
  std::string complaint_;
  std::optional<int> exit_status_;
  bool is_finished_ = false;

  std::unique_ptr<LinkUser> user_;
};

}  // namespace gloam::daemon
