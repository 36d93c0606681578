#pragma once

#include <libssh/callbacks.h>

#include <functional>
#include <map>

#include "daemon/connections/process/channel/server_channel.hpp"
#include "daemon/connections/process/ssh/pty_request.hpp"

namespace gloam::daemon {

/// One session channel, which carries a link. libssh's callbacks only record what happened, because
/// they can come in the middle of any call to libssh.
class SshChannel {
 public:
  /// `wake` asks the connection to serve its channels again soon.
  SshChannel(ssh_channel channel, LinkReporter link, std::function<void()> wake);
  SshChannel(const SshChannel&) = delete;
  SshChannel& operator=(const SshChannel&) = delete;
  ~SshChannel();

  /// Returns whether the request is for this channel.
  bool note_terminal(const PtyRequest& request);
  /// Takes the server's `output` or `close`.
  void hear(const ConnectionMessage& message);

  // These two tell the server what the callbacks have recorded.
  void report_end();
  void report_news();
  /// Sends a bounded amount. Returns whether there is more to do right away.
  bool flush();

  const LinkReporter& link() const { return link_; }
  bool is_finished() const { return is_finished_; }

 private:
  void install_callbacks();
  int note_request(const char* command);
  void note_data(std::string_view bytes);
  void start();
  bool send_piece(std::string& bytes, bool is_error);

  ssh_channel channel_;
  ssh_channel_callbacks_struct callbacks_{};
  LinkReporter link_;
  std::function<void()> wake_;

  LinkRequest request_;
  std::map<std::string, std::string, std::less<>> locale_variables_;
  bool is_requested_ = false;
  bool has_seen_eof_ = false;
  std::optional<protocol::Size> new_size_;

  std::string inbox_;
  std::string outbox_;
  std::string complaint_;
  std::optional<int> exit_status_;
  bool is_finished_ = false;
};

}  // namespace gloam::daemon
