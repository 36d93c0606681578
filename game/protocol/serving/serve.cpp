#include "game/protocol/serving/serve.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "game/protocol/wire/crypto.hpp"

namespace gloam::protocol {
namespace {

std::optional<Request> read_request(std::string& buffer) {
  while (true) {
    if (const auto payload = take_frame(buffer)) {
      return decode_request(*payload);
    }
    // Linux would also wake a blocked read when the host takes the last reply. If the sandbox
    // refuses this call, the read still waits.
    pollfd channel{channel_descriptor, POLLIN};
    ppoll(&channel, 1, nullptr, nullptr);
    std::array<char, 4096> bytes;
    const ssize_t count = read(channel_descriptor, bytes.data(), bytes.size());
    if (count <= 0) {
      return std::nullopt;
    }
    buffer.append(bytes.data(), count);
  }
}

void write_reply(const Reply& reply) {
  const std::string frame = encode(reply);
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t count = write(channel_descriptor, rest.data(), rest.size());
    if (count <= 0) {
      return;  // the next read finds that the host has gone
    }
    rest.remove_prefix(count);
  }
}

}  // namespace

int serve(const Program& program) {
  try {
    start_crypto();
    std::unique_ptr<Use> use;
    std::string buffer;
    while (const auto request = read_request(buffer)) {
      if (request->kind == RequestKind::hello) {
        write_reply({.hello = program.hello});
      } else if (use) {
        write_reply(use->answer(*request));
      } else if (request->kind == RequestKind::start) {
        use = program.start(Fields::decode(request->body));
        write_reply({});
      } else {
        throw FormatError("a request came before the start");
      }
    }
    return 0;
  } catch (const std::exception& error) {
    write_reply({.error = error.what()});
    return 1;
  }
}

}  // namespace gloam::protocol
