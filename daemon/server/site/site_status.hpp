#pragma once

#include <deque>
#include <mutex>

#include "daemon/server/site/site_messages.hpp"

namespace gloam::daemon {

/// What the site's process has reported, and the other nodes' counts that wait for it. Any thread
/// may use it. A report may be hostile, so it can change only the site's own figures.
class SiteStatus {
 public:
  explicit SiteStatus(Metrics& metrics) : metrics_(metrics) {}

  NodeState answer(SiteReport report);
  /// Call this when the site's process has ended.
  void forget();

  /// Adds the site's loads to those of the same names.
  void add_loads_to(std::vector<Load>& loads) const;
  std::vector<std::string> take_bulletins();
  void pass_on(HeardBulletin bulletin);

 private:
  Metrics& metrics_;
  mutable std::mutex mutex_;
  std::vector<Load> loads_;
  std::vector<std::string> outgoing_;
  std::deque<HeardBulletin> incoming_;
};

}  // namespace gloam::daemon
