#include "daemon/connections/process/ssh/pty_request.hpp"

#include <libssh/server.h>

#include <cstdint>
#include <cstring>

// libssh marks the accessors of messages as deprecated, in favour of its callbacks.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace gloam::daemon {
namespace {

/// How libssh 0.10 and 0.11 keep the request, somewhere inside their message.
struct StoredPtyRequest {
  const char* term;
  int columns;
  int rows;
  int pixel_width;
  int pixel_height;
  ssh_string modes;
};

// The modes have no accessor, so their position is confirmed by matching the five fields before
// them. The search stops inside the message, because `term` was read from the first of those.
std::string_view modes_in(ssh_message message) {
  const char* const term = ssh_message_channel_request_pty_term(message);
  const char* place = reinterpret_cast<const char*>(message);
  while (std::memcmp(place, &term, sizeof term) != 0) {
    place += sizeof term;
  }
  StoredPtyRequest stored{};
  std::memcpy(&stored, place, sizeof stored);
  if (stored.columns != ssh_message_channel_request_pty_width(message) ||
      stored.rows != ssh_message_channel_request_pty_height(message) ||
      stored.pixel_width != ssh_message_channel_request_pty_pxwidth(message) ||
      stored.pixel_height != ssh_message_channel_request_pty_pxheight(message) ||
      stored.modes == nullptr) {
    return {};
  }
  return {static_cast<const char*>(ssh_string_data(stored.modes)), ssh_string_len(stored.modes)};
}

/// Each mode is a byte and four bytes of value, up to a byte of 0 or of 160 or more (RFC 4254).
bool has_utf8_mode(std::string_view modes) {
  constexpr std::uint8_t iutf8 = 42;
  for (; modes.size() >= 5; modes.remove_prefix(5)) {
    const auto mode = static_cast<std::uint8_t>(modes.front());
    if (mode == 0 || mode >= 160 || mode == iutf8) {
      return mode == iutf8 && modes.substr(1, 4).find_first_not_of('\0') != std::string_view::npos;
    }
  }
  return false;
}

}  // namespace

std::optional<PtyRequest> pty_request_in(ssh_message message) {
  if (ssh_message_type(message) != SSH_REQUEST_CHANNEL ||
      ssh_message_subtype(message) != SSH_CHANNEL_REQUEST_PTY ||
      ssh_message_channel_request_pty_term(message) == nullptr) {
    return std::nullopt;
  }
  return PtyRequest{
      ssh_message_channel_request_channel(message),
      {.name = safe_terminal_name(ssh_message_channel_request_pty_term(message)),
       .size = protocol::drawable_size(ssh_message_channel_request_pty_width(message),
                                       ssh_message_channel_request_pty_height(message)),
       .has_unicode = has_utf8_mode(modes_in(message))}};
}

}  // namespace gloam::daemon

#pragma GCC diagnostic pop
