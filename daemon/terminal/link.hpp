#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/screen.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// What a client said of its terminal.
struct TerminalKind {
  /// The name is safe to look up in terminfo. Empty if unknown.
  std::string name;
  protocol::Size size;
  bool has_unicode = false;
  /// Whether its user wants lines of text in place of a grid.
  bool is_spoken = false;
  /// Whether it is the site's own page, which takes notes.
  bool is_page = false;
};

/// Returns `term` in lower case if it is a plain name, and otherwise an empty string.
std::string safe_terminal_name(std::string_view term);
/// Takes the values of the locale variables. The first that is set decides.
bool wants_unicode(std::string_view lc_all, std::string_view lc_ctype, std::string_view lang);

/// A link ends, with this message, when more input than this is waiting to be read.
inline constexpr std::size_t most_unread_bytes = 256 * 1024;
inline constexpr std::string_view flood_message =
    "\r\ngloam: keys came faster than the limit, and 256 KiB are waiting; any game is saved\r\n";

/// The bytes to and from one user, over any transport. No call here calls its user back.
class Link {
 public:
  virtual ~Link() = default;

  /// Returns up to `most` bytes of input. Unread input waits, up to a limit.
  virtual std::string read(std::size_t most) = 0;
  /// Whether all input has been read, and no more will come.
  virtual bool has_input_ended() const = 0;

  /// Queues the bytes. A writer that can be driven by the client must watch the backlog.
  virtual void write(std::string_view bytes) = 0;
  virtual std::size_t backlog() const = 0;

  /// Tells the site's page something that is not for its terminal. A later note of a kind replaces
  /// one that has not been sent.
  virtual void note(const std::string& /*kind*/, const protocol::Fields& /*fields*/) {}

  /// Ends the link once the backlog has been sent, after writing `complaint` as an error.
  virtual void close(int exit_status, std::string_view complaint) = 0;
};

/// The server's end of a link. The transport destroys it when the client disconnects.
class LinkUser {
 public:
  virtual ~LinkUser() = default;
  virtual void on_input() {}
  virtual void on_resize(protocol::Size /*size*/) {}
  /// This is called when the backlog has become empty.
  virtual void on_drained() {}
};

}  // namespace gloam::daemon
