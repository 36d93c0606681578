#pragma once

#include <map>
#include <string>
#include <string_view>

#include "daemon/terminal/link.hpp"

namespace gloam::daemon {

/// The server's side of telnet (RFC 854), as bytes in and bytes out. It asks for character mode,
/// the window's size, the terminal's name and the environment, and refuses every other option.
class TelnetProtocol {
 public:
  static constexpr std::size_t most_subnegotiation_bytes = 16 * 1024;

  TelnetProtocol();

  /// Returns what the user typed among the bytes.
  std::string receive(std::string_view bytes);
  /// Returns, and clears, the negotiation bytes that must be sent to the client.
  std::string take_output();
  /// Escapes data for sending, by doubling each IAC byte.
  static std::string escaped(std::string_view data);

  /// Whether the client has broken the protocol, after which nothing more is read.
  bool is_broken() const { return state_ == State::broken; }
  /// Whether the client has answered or refused every question.
  bool has_answered() const { return !awaits_name_ && !awaits_size_ && !awaits_environment_; }
  TerminalKind terminal() const;
  /// Only LANG, LC_ALL, LC_CTYPE, USER and DGLAUTH are kept. Empty if it was not sent.
  std::string variable(const std::string& name) const;

 private:
  enum class State { data, command, option, subnegotiation, subnegotiation_command, broken };
  enum class Agreement { asked, on, off };
  using Options = std::map<char, Agreement>;

  void take_command(char byte, std::string& typed);
  void negotiate(char verb, char option);
  void add_to_subnegotiation(std::string_view bytes);
  void end_subnegotiation();
  void read_environment(std::string_view list);

  State state_ = State::data;
  char verb_ = 0;
  /// The first byte is the option.
  std::string subnegotiation_;
  Options ours_;
  Options theirs_;
  std::string output_;

  std::string terminal_name_;
  protocol::Size size_;
  std::map<std::string, std::string> variables_;
  bool awaits_name_ = true;
  bool awaits_size_ = true;
  bool awaits_environment_ = true;
};

}  // namespace gloam::daemon
