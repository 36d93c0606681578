#include "web-scoreboard/frame/site_settings.hpp"

#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "web-scoreboard/http/provenance.hpp"
#include "web-scoreboard/http/target.hpp"

namespace gloam::web {

void check_site_settings(const SiteSettings& settings) {
  const Provenance provenance(settings.web_url, settings.web_proxies);
  if (const std::string& url = settings.web_source_url;
      !url.empty() && !url.starts_with("https://") && !url.starts_with("http://")) {
    throw daemon::Refusal(daemon::in_quotes(url) +
                          " is not an address that begins with https:// or http://");
  }
  for (const std::string& address : {settings.ssh_address, settings.telnet_address}) {
    if (!address.empty() && (!Origin::parse("http://" + address) || address.ends_with('/'))) {
      throw daemon::Refusal(daemon::in_quotes(address) +
                            " is not a host, or a host and port such as gloam.example:2222");
    }
  }
}

std::string packed_site_settings(const SiteSettings& settings) { return daemon::packed(settings); }

}  // namespace gloam::web
