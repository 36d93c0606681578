#pragma once

#include <memory>

#include "daemon/loop/lifetime.hpp"
#include "daemon/transports/caller.hpp"
#include "daemon/transports/listener.hpp"

struct telnet_t;
union telnet_event_t;

namespace gloam::daemon {

/// One telnet client. It is asked for character mode, its window size, its terminal's name and
/// its environment, and gets the lobby when it has answered or had time to.
class TelnetConnection : public Link {
 public:
  /// `on_closed` destroys the connection.
  TelnetConnection(Loop& loop, const Answer& answer, Arrival arrival, Task on_closed);

  std::string read(std::size_t most) override;
  bool has_input_ended() const override { return has_seen_end_ && inbox_.empty(); }
  void write(std::string_view bytes) override;
  std::size_t backlog() const override { return outbox_.size(); }
  void close(int exit_status, std::string_view complaint) override;

 private:
  void on_event(const telnet_event_t& event);
  void on_negotiation(const telnet_event_t& event);
  void note_variable(std::string_view name, std::string_view value);
  void receive();
  void start();
  void flush_soon();
  void flush();
  void drop() const;

  Loop& loop_;
  const Answer& answer_;
  Arrival arrival_;
  Task on_closed_;
  Watch watch_;
  Timer timer_;
  std::unique_ptr<telnet_t, void (*)(telnet_t*)> telnet_;

  Caller caller_;
  bool awaits_name_ = true;
  bool awaits_size_ = true;
  bool awaits_environment_ = true;
  bool has_new_size_ = false;
  bool has_started_ = false;
  bool has_seen_end_ = false;
  bool is_broken_ = false;
  bool is_closing_ = false;
  bool is_flush_due_ = false;
  std::string inbox_;
  std::string outbox_;
  Lifetime lifetime_;
  std::unique_ptr<LinkUser> user_;
};

}  // namespace gloam::daemon
