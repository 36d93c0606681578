#pragma once

#include <stop_token>

#include "daemon/server/site/site_messages.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::web {

/// The site's channel to its node's server, which does for it whatever needs a secret. Any thread
/// may use it. The calls block.
class NodeChannel {
 public:
  explicit NodeChannel(int channel) : channel_(channel) {}

  int descriptor() const { return channel_; }
  void tell(const daemon::SiteMessage& message) const;
  /// Returns the socket on which the server serves the request.
  daemon::Descriptor open(const daemon::SiteMessage& request) const;

  /// Returns a connection whose statements the server runs under the site's role.
  sql::Connection connect(bool is_browsing) const;
  /// Throws Refusal, HttpError or DatabaseError, or Abandoned once `gone` is stopped.
  std::string fetch(const daemon::FileRequest& request, const std::stop_token& gone = {}) const;

 private:
  int channel_;
};

}  // namespace gloam::web
