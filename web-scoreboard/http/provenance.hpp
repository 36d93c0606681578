#pragma once

#include <mutex>
#include <vector>

#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// Works out who is asking and by what name they know the site, also behind a proxy.
class Provenance {
 public:
  /// The settings `web.url` and `web.proxies`. Throws Refusal.
  Provenance(const std::string& url, const std::string& proxies);

  /// Sets its peer and origin from its headers. Throws HttpError, also for a WebSocket that another
  /// site's page opened.
  void establish(Request& request) const;

 private:
  bool is_proxy(const daemon::Peer& peer) const;
  daemon::Peer client_behind_proxies(const Request& request) const;

  std::string url_;
  std::vector<daemon::AddressRange> proxies_;
  mutable std::once_flag warning_of_unlisted_proxy_;
};

/// Whether it is from loopback, and bears no sign of a proxy that passed it on from elsewhere.
bool is_from_this_machine(const Request& request);

}  // namespace gloam::web
