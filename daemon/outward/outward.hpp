#pragma once

#include <stop_token>
#include <string>

#include "daemon/outward/outward_settings.hpp"

namespace gloam::daemon {

struct OutwardPlan {
  OutwardSettings settings;
  std::string database_url;
  /// These two may be empty.
  std::string server_name;
  std::string site_url;

  bool operator==(const OutwardPlan&) const = default;
};

/// Sends announcements and email, and fills the folder of feeds, until it is stopped. Each has a
/// thread of its own, so that one that hangs delays nothing else.
void send_outward(const OutwardPlan& plan, const std::stop_token& stop, std::int64_t node_id);

}  // namespace gloam::daemon
