#pragma once

#include <functional>

#include "daemon/connections/messages/connection_messages.hpp"
#include "daemon/terminal/link.hpp"

namespace gloam::daemon {

/// What a client has asked of a link by the time it opens.
struct LinkRequest {
  /// Accepts dgamelaunch's form, `NAME:PASSWORD`. Anything else is ignored.
  void note_automatic_login(std::string_view value);

  std::optional<TerminalKind> terminal;
  std::string command;
  std::string automatic_login;
};

/// Tells the server what happens on one link.
class LinkReporter {
 public:
  using Tell = std::function<void(const ConnectionMessage&)>;

  LinkReporter(Tell tell, std::uint32_t id) : tell_(std::move(tell)), id_(id) {}

  std::uint32_t id() const { return id_; }
  bool is_open() const { return is_open_; }

  void open(const LinkRequest& request);
  /// Says nothing if there is nothing new.
  void pass_input(std::string_view bytes, bool has_ended);
  void resize(protocol::Size size) const;
  void note_output(const ConnectionMessage& output) { unreported_ += output.texts.back().size(); }
  /// Call this when all the output so far has gone to the client's socket.
  void note_all_sent();
  void close();

 private:
  Tell tell_;
  std::uint32_t id_;
  bool is_open_ = false;
  bool has_input_ended_ = false;
  std::uint32_t unreported_ = 0;
};

}  // namespace gloam::daemon
