#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "daemon/outward/endpoint.hpp"
#include "daemon/outward/transfer.hpp"

namespace gloam::daemon {

/// A client that sits in one IRC channel. libcurl makes its connection, with TLS for `ircs`.
class IrcChannel : public Endpoint {
 public:
  /// Returns the channel with its `#`, or an empty string if the URL names none.
  static std::string channel_in(const Url& url);

  IrcChannel(const std::string& url, std::string nick, std::stop_token stop);

  std::string description() const override;
  Answer send(const Announcement& announcement) override;
  void stay_connected() override;
  void disconnect() override { connection_.reset(); }

 private:
  struct Message {
    std::string sender;
    std::string command;
    std::vector<std::string> parameters;
  };

  static Message parse(std::string_view line);
  void connect();
  void write_line(const std::string& line);
  /// Returns nothing if no whole line has come.
  std::optional<Message> receive();
  void await(const std::function<bool(const Message&)>& is_awaited);
  void await_socket(short events);
  void handle(const Message& message);
  void note_nick(std::string nick);
  std::string without_nicks(const std::string& text) const;

  Url url_;
  std::string channel_;
  std::string wanted_nick_;
  std::string nick_;
  std::stop_token stop_;
  std::optional<Transfer> connection_;
  std::string received_;
  std::chrono::steady_clock::time_point deadline_;
  std::chrono::steady_clock::time_point heard_at_;
  /// Those who have been in the channel, in lower case.
  std::set<std::string> nicks_;
};

}  // namespace gloam::daemon
