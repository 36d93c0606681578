#pragma once

#include <string>

#include "daemon/server/site/server_facts.hpp"
#include "web-scoreboard/frame/site_settings.hpp"

namespace gloam::web {

// The commands with which a player reaches the server, or nothing if it does not listen. Where the
// settings state no address, the host is that of `origin`, such as `https://gloam.example`.

std::string ssh_command(const SiteSettings& settings, const daemon::ServerFacts& facts,
                        const std::string& origin, const std::string& login);
std::string telnet_command(const SiteSettings& settings, const daemon::ServerFacts& facts,
                           const std::string& origin);

}  // namespace gloam::web
