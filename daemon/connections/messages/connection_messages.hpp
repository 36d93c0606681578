#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the server and a connection's process say to each other. Both programs come from one build,
// so the protocol has no version. See docs/reference/connections.md.

namespace gloam::daemon {

enum class ClientProtocol : std::uint8_t { ssh, telnet, browser };

/// The server's first message, which carries the client's socket.
struct ConnectionStart {
  std::string encode() const;
  static ConnectionStart decode(std::string_view bytes);

  ClientProtocol protocol = ClientProtocol::ssh;
  /// Follows `SSH-2.0-` in the server's version line. No two connections have the same.
  std::string banner;
  /// The user names that need no password, in lower case.
  std::vector<std::string> visitor_logins;
  /// Each is in SSH's binary form.
  std::vector<std::string> public_host_keys;
};

/// Every later message. A link is one lobby or command, of which SSH may carry several.
struct ConnectionMessage {
  enum class Kind : std::uint8_t {
    // The process asks these, and must then be silent until the `answer`.
    sign,          // the size of an RSA signature's digest; what the exchange hash is a hash of
    try_password,  // a name and a password
    offer_key,     // a name and a public key
    prove_key,     // the same, a signature, and a security key's flags and counter
    spend_time,    // stands for `time_slice` of processor time
    // The process tells these.
    enter_as_visitor,
    open,    // whether it has a terminal, its columns, rows and Unicode; its name, the command and
             // DGLAUTH, or the encoded fields of the site's page
    input,   // whether the input has ended, and `clock_reading`; bytes
    resize,  // columns and rows
    sent,    // how many more bytes of output have gone to the client
    closed,
    // The server sends these.
    answer,  // a LoginVerdict, if a login was tried; the signature, or the reason for a refusal
    output,  // bytes
    close,   // the exit status; a complaint
    bar,     // the client may open no more links
    note,    // for the site's page alone: a kind, and encoded fields
  };

  /// Returns the message with its length in front.
  std::string framed() const;
  /// Removes the first message from `buffer`, if all of it has come. Throws FormatError.
  static std::optional<ConnectionMessage> take_from(std::string& buffer);

  Kind kind = Kind::answer;
  std::uint32_t link = 0;
  std::vector<std::uint32_t> numbers;
  std::vector<std::string> texts;
};

enum class LoginVerdict : std::uint8_t { denied, key_would_do, accepted, refused };

inline constexpr std::size_t most_connection_message_bytes = 64 * 1024;
/// Input and output are cut into pieces of at most this size.
inline constexpr std::size_t most_piece_of_link = 16 * 1024;
/// The process reports `sent` once it has sent this much, so a key costs no report.
inline constexpr std::size_t bytes_per_report = 4096;
inline constexpr std::size_t most_command_bytes = 1024;
inline constexpr int most_links = 4;
/// The limit is high because an SSH agent offers each of its keys in turn.
inline constexpr int most_login_requests = 64;
inline constexpr int most_passwords = 6;
inline constexpr int time_slice_ms = 10;

/// The machine's steady clock in milliseconds, which wraps round. Every process reads the same one.
inline std::uint32_t clock_reading() {
  return static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch() /
                                    std::chrono::milliseconds(1));
}

}  // namespace gloam::daemon
