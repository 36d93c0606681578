#include "daemon/outward/outward_settings.hpp"

#include <fmt/format.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/outward/irc_channel.hpp"
#include "daemon/outward/transfer.hpp"

namespace gloam::daemon {
namespace {

void check_urls(const char* setting, const std::vector<std::string>& urls,
                const std::string& scheme) {
  constexpr std::size_t most_urls = 16;
  if (urls.size() > most_urls) {
    throw std::runtime_error(fmt::format("{} takes at most {} addresses", setting, most_urls));
  }
  for (std::size_t index = 0; index < urls.size(); ++index) {
    const auto url = Url::parse(urls[index]);
    if (!url || (url->scheme != scheme && url->scheme != scheme + 's')) {
      throw std::runtime_error(
          fmt::format("{0}: address {1} is not a URL that begins with {2}:// or {2}s://", setting,
                      index + 1, scheme));
    }
    if (scheme == "irc" && IrcChannel::channel_in(*url).empty()) {
      throw std::runtime_error(
          fmt::format("{}: address {} names no channel, as ircs://irc.example.org/#gloam does",
                      setting, index + 1));
    }
  }
}

}  // namespace

void check_outward_settings(const OutwardSettings& settings) {
  check_urls("announce.webhooks", split_at_commas(settings.announce_webhooks), "http");
  check_urls("announce.irc", split_at_commas(settings.announce_irc), "irc");
  if (!is_well_formed_name(settings.announce_irc_nick)) {
    throw std::runtime_error(
        "announce.irc_nick must be 2 to 20 ASCII letters, digits, _ or -, and start with a letter");
  }
  if (!settings.email_server.empty()) {
    check_urls("email.server", {settings.email_server}, "smtp");
    try {
      check_email(settings.email_from);
    } catch (const Refusal& refusal) {
      throw std::runtime_error(std::string("email.server needs email.from: ") + refusal.what());
    }
  }
}

}  // namespace gloam::daemon
