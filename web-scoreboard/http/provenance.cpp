#include "web-scoreboard/http/provenance.hpp"

#include <algorithm>

#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"
#include "web-scoreboard/http/target.hpp"

namespace gloam::web {
namespace {

std::vector<std::string> listed_addresses(std::string list) {
  std::ranges::replace(list, ',', ' ');
  std::vector<std::string> addresses = protocol::split_words(list);
  std::erase(addresses, "");
  return addresses;
}

// The Host header is checked because another site can point its own name at loopback.
bool asks_for_loopback(const Request& request) {
  const auto asked = Origin::parse("http://" + request.header("host"));
  if (!asked) {
    return false;
  }
  const std::string& authority = asked->authority;
  const std::string host = authority.starts_with('[') ? authority.substr(1, authority.find(']') - 1)
                                                      : authority.substr(0, authority.find(':'));
  const auto address = daemon::Peer::parse(host);
  return host == "localhost" || (address && address->is_loopback());
}

bool has_header_of_proxy(const Request& request) {
  return std::ranges::any_of(request.headers, [](const auto& header) {
    const std::string& name = header.first;
    return name.starts_with("x-forwarded-") || name == "forwarded" || name == "via" ||
           name == "x-real-ip";
  });
}

}  // namespace

// Left to itself, nginx adds no header and names loopback as the host, but it speaks HTTP/1.0.
bool is_from_this_machine(const Request& request) {
  return request.peer.is_loopback() && asks_for_loopback(request) &&
         !has_header_of_proxy(request) && !request.is_http_1_0;
}

Provenance::Provenance(const std::string& url, const std::string& proxies) {
  if (!url.empty()) {
    const auto origin = Origin::parse(daemon::trimmed(url));
    if (!origin) {
      throw daemon::Refusal(daemon::in_quotes(url) +
                            " is not an address such as https://gloam.example, with no path");
    }
    url_ = origin->text();
  }
  proxies_ = daemon::parse_address_list(proxies);
}

bool Provenance::is_proxy(const daemon::Peer& peer) const {
  return daemon::is_listed(proxies_, peer);
}

// Each proxy appends the address that it heard from. Entries further left may be forged.
daemon::Peer Provenance::client_behind_proxies(const Request& request) const {
  daemon::Peer peer = request.peer;
  auto hops = listed_addresses(request.header("x-forwarded-for"));
  for (; is_proxy(peer) && !hops.empty(); hops.pop_back()) {
    const auto hop = daemon::Peer::parse(hops.back());
    if (!hop) {
      throw HttpError(400, "the header X-Forwarded-For does not list addresses");
    }
    peer = *hop;
  }
  return peer;
}

void Provenance::establish(Request& request) const {
  const bool is_secure = is_proxy(request.peer) && request.header("x-forwarded-proto") == "https";
  if (proxies_.empty() && request.peer.is_loopback() && has_header_of_proxy(request)) {
    std::call_once(warning_of_unlisted_proxy_, [] {
      daemon::log_warning(
          "a proxy on this machine is not in web.proxies, so all its visitors share the limits of "
          "one address");
    });
  }
  request.peer = client_behind_proxies(request);
  const auto asked = Origin::parse((is_secure ? "https://" : "http://") + request.header("host"));
  if (!asked) {
    throw HttpError(400, "the header Host is missing, or is not a host's name");
  }
  request.origin = url_.empty() ? asked->text() : url_;
  if (!request.wants_socket) {
    return;
  }
  // Without web.url the scheme is unknown, since a proxy may have ended TLS without saying so.
  const auto opener = Origin::parse(request.header("origin"));
  if (!opener || (url_.empty() ? opener->authority != asked->authority : opener->text() != url_)) {
    throw HttpError(403, "the header Origin must be " + request.origin +
                             ": only this site's pages may open its sockets");
  }
}

}  // namespace gloam::web
