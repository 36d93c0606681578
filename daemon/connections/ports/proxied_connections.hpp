#pragma once

#include <functional>
#include <list>
#include <string>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/allowance.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/peer.hpp"

namespace gloam::daemon {

/// Holds connections from proxies until their PROXY header has named the real client.
class ProxiedConnections {
 public:
  /// Receives the socket, whose next byte is the client's first.
  using Pass = std::function<void(Descriptor socket, const Peer& client)>;

  /// `port` is used only in log messages.
  ProxiedConnections(Loop& loop, std::string port, Pass pass)
      : loop_(loop), port_(std::move(port)), pass_(std::move(pass)) {}

  /// Closes the socket unless a header comes in time.
  void add(Descriptor socket, const Peer& proxy);

 private:
  struct Waiting {
    Waiting(Loop& loop, Descriptor accepted, const Peer& from)
        : socket(std::move(accepted)), proxy(from), watch(loop, socket.get()), deadline(loop) {}

    Descriptor socket;
    Peer proxy;
    std::string bytes;
    DescriptorWatch watch;
    Timer deadline;
  };
  using Place = std::list<Waiting>::iterator;

  void read_header(Place place);
  void refuse(Place place, const std::string& reason);

  Loop& loop_;
  std::string port_;
  Pass pass_;
  /// The oldest connection comes first.
  std::list<Waiting> waiting_;
  Allowance complaints_;
};

}  // namespace gloam::daemon
