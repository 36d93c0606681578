#pragma once

#include <string>

namespace gloam::daemon {

/// docs/reference/settings.md describes each.
struct OutwardSettings {
  std::string announce_webhooks;
  std::string announce_irc;
  std::string announce_irc_nick = "gloam";
  std::string email_server;
  std::string email_from;
  std::string feeds_folder;

  bool operator==(const OutwardSettings&) const = default;
};

/// Throws with what is wrong. It never repeats an address, since that may hold a password.
void check_outward_settings(const OutwardSettings& settings);

}  // namespace gloam::daemon
