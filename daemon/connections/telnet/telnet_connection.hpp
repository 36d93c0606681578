#pragma once

#include <memory>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/connections/listener.hpp"
#include "daemon/connections/telnet/telnet_protocol.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

/// One telnet client. Its lobby starts once it has described its terminal, or after a time-out.
class TelnetConnection : public Link {
 public:
  /// `on_closed` destroys the connection.
  TelnetConnection(Loop& loop, const LinkUserFactory& answer, AcceptedConnection arrival,
                   Task on_closed);

  std::string read(std::size_t most) override;
  bool has_input_ended() const override { return has_seen_end_ && inbox_.empty(); }
  void write(std::string_view bytes) override;
  std::size_t backlog() const override { return outbox_.size(); }
  void close(int exit_status, std::string_view complaint) override;

 private:
  void receive();
  void start();
  void queue(std::string_view bytes);
  void flush_soon();
  void flush();
  void drop() const;

  Loop& loop_;
  const LinkUserFactory& answer_;
  AcceptedConnection arrival_;
  Task on_closed_;
  DescriptorWatch watch_;
  Timer timer_;
  TelnetProtocol telnet_;

  bool has_started_ = false;
  bool has_seen_end_ = false;
  bool is_closing_ = false;
  bool is_flush_due_ = false;
  std::string inbox_;
  std::string outbox_;
  Lifetime lifetime_;
  std::unique_ptr<LinkUser> user_;
};

}  // namespace gloam::daemon
