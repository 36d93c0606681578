#pragma once

#include <functional>
#include <list>
#include <string>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/allowance.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/peer.hpp"

namespace gloam::daemon {

/// Where connections from proxies wait until they have said whom they speak for.
class ProxiedConnections {
 public:
  /// The socket's next byte is the client's first.
  using Pass = std::function<void(Descriptor socket, const Peer& client)>;

  /// The port is named in the log.
  ProxiedConnections(Loop& loop, std::string port, Pass pass)
      : loop_(loop), port_(std::move(port)), pass_(std::move(pass)) {}

  /// Closes it unless a header comes in time.
  void add(Descriptor socket, const Peer& proxy);

 private:
  struct Waiting {
    Waiting(Loop& loop, Descriptor accepted, const Peer& from)
        : socket(std::move(accepted)), proxy(from), watch(loop, socket.get()), deadline(loop) {}

    Descriptor socket;
    Peer proxy;
    std::string bytes;
    Watch watch;
    Timer deadline;
  };
  using Place = std::list<Waiting>::iterator;

  void read_header(Place place);
  void refuse(Place place, const std::string& reason);

  Loop& loop_;
  std::string port_;
  Pass pass_;
  /// The oldest first.
  std::list<Waiting> waiting_;
  Allowance complaints_;
};

}  // namespace gloam::daemon
