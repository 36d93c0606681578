#include "web-scoreboard/frame/dialling.hpp"

#include <boost/url/authority_view.hpp>
#include <fmt/format.h>

namespace gloam::web {
namespace {

/// Returns the address that the operator stated, or else the site's host and the listening port.
std::optional<daemon::Address> public_address(const std::string& stated, int usual_port,
                                              const std::optional<daemon::Address>& listening,
                                              const std::string& origin) {
  if (stated.empty() && !listening) {
    return std::nullopt;
  }
  const std::string text = stated.empty() ? origin.substr(origin.rfind('/') + 1) : stated;
  const auto authority = boost::urls::parse_authority(text);
  if (!authority) {
    return std::nullopt;
  }
  const int stated_port = authority->has_port() ? authority->port_number() : usual_port;
  return daemon::Address{.host = authority->host_address(),
                         .port = stated.empty() ? listening->port : stated_port};
}

}  // namespace

std::string ssh_command(const SiteSettings& settings, const daemon::ServerFacts& facts,
                        const std::string& origin, const std::string& login) {
  constexpr int usual_port = 22;
  const auto address = public_address(settings.ssh_address, usual_port, facts.ssh, origin);
  if (!address) {
    return "";
  }
  return address->port == usual_port
             ? fmt::format("ssh {}@{}", login, address->host)
             : fmt::format("ssh -p {} {}@{}", address->port, login, address->host);
}

std::string telnet_command(const SiteSettings& settings, const daemon::ServerFacts& facts,
                           const std::string& origin) {
  constexpr int usual_port = 23;
  const auto address = public_address(settings.telnet_address, usual_port, facts.telnet, origin);
  if (!address) {
    return "";
  }
  return address->port == usual_port ? "telnet " + address->host
                                     : fmt::format("telnet {} {}", address->host, address->port);
}

}  // namespace gloam::web
