#include "daemon/connections/telnet/telnet_server.hpp"

namespace gloam::daemon {

TelnetServer::TelnetServer(Loop& loop, Limiter& limiter, Port port, LinkUserFactory answer)
    : answer_(std::move(answer)) {
  listener_.emplace(
      loop, limiter, std::move(port),
      [this, &loop](AcceptedConnection arrival) {
        const std::uint64_t id = next_id_++;
        connections_.try_emplace(id, loop, answer_, std::move(arrival),
                                 [this, id] { connections_.erase(id); });
      },
      [](const std::string& refusal) { return "gloam: " + refusal + "\r\n"; });
}

}  // namespace gloam::daemon
