#include "daemon/transports/telnet/telnet_server.hpp"

namespace gloam::daemon {

TelnetServer::TelnetServer(Loop& loop, Gate& gate, Port port, Answer answer)
    : answer_(std::move(answer)) {
  listener_.emplace(
      loop, gate, std::move(port),
      [this, &loop](Arrival arrival) {
        const std::uint64_t id = next_id_++;
        connections_.try_emplace(id, loop, answer_, std::move(arrival),
                                 [this, id] { connections_.erase(id); });
      },
      [](const std::string& refusal) { return "gloam: " + refusal + "\r\n"; });
}

}  // namespace gloam::daemon
