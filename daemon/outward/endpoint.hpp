#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace gloam::daemon {

/// A zero-width space, which keeps a word from being taken for a name or a link.
inline constexpr std::string_view word_breaker = "\u200b";

struct Announcement {
  /// Printable ASCII, of which a player may have chosen some.
  std::string text;
  /// It may be empty.
  std::string link;
};

/// Somewhere that announcements are sent. Its functions block, and throw if it is to be tried
/// again.
class Endpoint {
 public:
  struct Answer {
    /// If this is false, the same announcement is to be sent again after the pause.
    bool is_done = true;
    std::chrono::milliseconds pause{0};
  };

  virtual ~Endpoint() = default;

  /// Names it for the log, with nothing that is secret.
  virtual std::string description() const = 0;
  virtual Answer send(const Announcement& announcement) = 0;

  /// One of these two is called about twice a second, as this node tells the endpoint or not.
  virtual void stay_connected() {}
  virtual void disconnect() {}
};

/// Breaks whatever a chat program would make into a mention or a link.
std::string without_mentions_and_links(std::string_view text);

}  // namespace gloam::daemon
