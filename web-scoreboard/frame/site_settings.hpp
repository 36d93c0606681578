#pragma once

#include <cstdint>
#include <string>

namespace gloam::web {

/// docs/reference/settings.md describes each.
struct SiteSettings {
  /// Such as `https://gloam.example`. If empty, it is taken from each request.
  std::string web_url;
  /// Addresses and ranges, set apart by commas or spaces.
  std::string web_proxies;
  /// Whether the proxies begin each connection with a PROXY header, in place of `X-Forwarded-For`.
  bool web_proxy_protocol = false;
  /// Addresses and ranges that may read `/metrics`. If empty, loopback.
  std::string web_metrics_from;
  /// `HOST` or `HOST:PORT`, as players reach them. If empty, the site's host and the listening
  /// port.
  std::string ssh_address;
  std::string telnet_address;

  /// Where Gloam's source is, for those who would build their own checker.
  std::string web_source_url;
  std::int64_t web_connections = 2048;
  std::int64_t web_connections_per_address = 60;
  std::int64_t web_requests_per_minute = 1200;
  std::int64_t web_request_seconds = 10;
  std::int64_t web_viewers = 64;
  std::int64_t web_exports = 8;
};

std::string packed_site_settings(const SiteSettings& settings);

/// Throws Refusal, with the value that is wrong.
void check_site_settings(const SiteSettings& settings);

}  // namespace gloam::web
