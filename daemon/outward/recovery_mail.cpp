#include "daemon/outward/recovery_mail.hpp"

#include <fmt/chrono.h>

#include <cstdio>
#include <ctime>

#include "daemon/base/system/peer.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/outward/transfer.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::daemon {
namespace {

bool is_this_machine(const std::string& host) {
  const auto address = Peer::parse(host.starts_with('[') ? host.substr(1, host.size() - 2) : host);
  return address ? address->is_loopback() : host == "localhost";
}

std::string letter_text(const OutwardSettings& settings, const std::string& server,
                        const sql::RecoveryEmail& email, const std::string& code) {
  const std::vector<std::string> lines{
      fmt::format("Date: {:%a, %d %b %Y %T} +0000", fmt::gmtime(std::time(nullptr))),
      "From: " + settings.email_from,
      "To: " + email.address,
      fmt::format("Message-ID: <{}{}>", protocol::to_hex(protocol::random_bytes32()).substr(0, 32),
                  settings.email_from.substr(settings.email_from.find('@'))),
      "Subject: Your recovery code for " + server,
      "Auto-Submitted: auto-generated",
      "",
      fmt::format("Somebody has asked for a code to reset the password of {}:", email.player),
      "",
      "    " + code,
      "",
      "Connect as a visitor and choose Forgotten password. The code works once,",
      "within an hour. If you did not ask for it, you need do nothing.",
      ""};
  return joined(lines, "\r\n");
}

}  // namespace

void send_recovery_mail(const OutwardSettings& settings, const std::string& server_name,
                        const sql::RecoveryEmail& email, const std::string& code,
                        const std::stop_token& stop) {
  std::string letter = letter_text(
      settings, server_name.empty() ? "Gloam" : printable(in_ascii(server_name)), email, code);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> source(
      fmemopen(letter.data(), letter.size(), "r"), std::fclose);
  Transfer transfer(settings.email_server, stop);
  // The code is as good as a password, so it leaves this machine only encrypted.
  if (!is_this_machine(Url::parse(settings.email_server).value().host)) {
    transfer.set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
  }
  transfer.set(CURLOPT_MAIL_FROM, settings.email_from.c_str());
  transfer.set_list(CURLOPT_MAIL_RCPT, email.address);
  transfer.set(CURLOPT_READDATA, source.get());
  transfer.set(CURLOPT_UPLOAD, 1L);
  transfer.perform();
}

}  // namespace gloam::daemon
