#include "game/engine/process/serve.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "game/protocol/wire/crypto.hpp"

namespace gloam::engine {
namespace {

std::optional<protocol::Request> read_request(std::string& buffer) {
  while (true) {
    if (const auto payload = protocol::take_frame(buffer)) {
      return protocol::decode_request(*payload);
    }
    // Linux would also wake a blocked read when the host takes the last reply. If the sandbox
    // refuses this call, the read still waits.
    pollfd channel{protocol::channel_descriptor, POLLIN};
    ppoll(&channel, 1, nullptr, nullptr);
    std::array<char, 4096> bytes;
    const ssize_t count = read(protocol::channel_descriptor, bytes.data(), bytes.size());
    if (count <= 0) {
      return std::nullopt;
    }
    buffer.append(bytes.data(), count);
  }
}

void write_reply(const protocol::Reply& reply) {
  const std::string frame = protocol::encode(reply);
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t count = write(protocol::channel_descriptor, rest.data(), rest.size());
    if (count <= 0) {
      return;  // the next read finds that the host has gone
    }
    rest.remove_prefix(count);
  }
}

}  // namespace

int serve(const Program& program) {
  using protocol::RequestKind;
  try {
    protocol::start_crypto();
    std::unique_ptr<Use> use;
    std::string buffer;
    while (const auto request = read_request(buffer)) {
      if (request->kind == RequestKind::hello) {
        write_reply({.hello = program.hello});
      } else if (use) {
        write_reply(use->answer(*request));
      } else if (request->kind == RequestKind::start) {
        use = program.start(protocol::Fields::decode(request->body));
        write_reply({});
      } else {
        throw protocol::FormatError("a request came before the start");
      }
    }
    return 0;
  } catch (const std::exception& error) {
    write_reply({.error = error.what()});
    return 1;
  }
}

}  // namespace gloam::engine
