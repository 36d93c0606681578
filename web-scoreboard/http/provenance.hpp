#pragma once

#include <mutex>
#include <vector>

#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// Works out who is asking and by what name they know the site, also behind a proxy.
class Provenance {
 public:
  /// Takes the settings `web.url` and `web.proxies`. Throws Refusal.
  Provenance(const std::string& url, const std::string& proxies);

  /// Sets the request's peer and origin from its headers. Throws HttpError, also for a WebSocket
  /// that another site's page opened.
  void establish(Request& request) const;

 private:
  bool is_proxy(const daemon::Peer& peer) const;
  daemon::Peer client_behind_proxies(const Request& request) const;

  std::string url_;
  std::vector<daemon::AddressRange> proxies_;
  mutable std::once_flag warning_of_unlisted_proxy_;
};

/// Whether the request is from loopback, and shows no sign of having passed through a proxy.
bool is_from_this_machine(const Request& request);

}  // namespace gloam::web
