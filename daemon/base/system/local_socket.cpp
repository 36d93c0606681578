#include "daemon/base/system/local_socket.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

namespace gloam::daemon {

std::pair<Descriptor, Descriptor> socket_pair(const std::string& action, int type) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()), action);
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool send_message(int socket, std::string_view bytes, int descriptor, int flags) {
  iovec part{const_cast<char*>(bytes.data()), bytes.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &part, .msg_iovlen = 1};
  if (descriptor >= 0) {
    header.msg_control = control.data();
    header.msg_controllen = control.size();
    cmsghdr* const rights = CMSG_FIRSTHDR(&header);
    *rights = {
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
  }
  return TEMP_FAILURE_RETRY(sendmsg(socket, &header, flags | MSG_NOSIGNAL)) >= 0;
}

LocalMessage receive_message(int socket, std::size_t most_bytes) {
  std::string bytes(most_bytes, '\0');
  iovec part{bytes.data(), bytes.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  // There is room for exactly one descriptor, so the kernel closes any others.
  msghdr header{.msg_iov = &part,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = CMSG_LEN(sizeof(int))};
  const ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &header, MSG_CMSG_CLOEXEC));
  int descriptor = -1;
  if (const cmsghdr* const rights = CMSG_FIRSTHDR(&header); size >= 0 && rights != nullptr) {
    std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
  }
  bytes.resize(std::max<ssize_t>(size, 0));
  return {std::move(bytes), Descriptor(descriptor)};
}

bool send_frame(int socket, std::string_view payload) {
  std::uint64_t size = payload.size();
  std::array<iovec, 2> parts{{{&size, sizeof size}, {const_cast<char*>(payload.data()), size}}};
  const msghdr header{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  const ssize_t count = TEMP_FAILURE_RETRY(sendmsg(socket, &header, MSG_NOSIGNAL));
  if (count < static_cast<ssize_t>(sizeof size)) {
    return false;
  }
  // A signal can cut a long send short.
  for (payload.remove_prefix(count - sizeof size); !payload.empty();) {
    const ssize_t more =
        TEMP_FAILURE_RETRY(send(socket, payload.data(), payload.size(), MSG_NOSIGNAL));
    if (more < 0) {
      return false;
    }
    payload.remove_prefix(more);
  }
  return true;
}

std::optional<std::string> receive_frame(int socket, std::size_t most_bytes) {
  const auto fill = [socket](std::span<std::byte> room) {
    while (!room.empty()) {
      const ssize_t count = TEMP_FAILURE_RETRY(recv(socket, room.data(), room.size(), MSG_WAITALL));
      if (count <= 0) {
        return false;
      }
      room = room.subspan(count);
    }
    return true;
  };
  std::uint64_t size = 0;
  if (!fill(std::as_writable_bytes(std::span(&size, 1))) || size > most_bytes) {
    return std::nullopt;
  }
  std::string payload(size, '\0');
  return fill(std::as_writable_bytes(std::span(payload))) ? std::optional(std::move(payload))
                                                          : std::nullopt;
}

}  // namespace gloam::daemon
