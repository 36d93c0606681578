#include "daemon/outward/webhook.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "daemon/base/system/logging.hpp"
#include "daemon/outward/transfer.hpp"

namespace gloam::daemon {
namespace {

std::string without_markdown(std::string_view text) {
  std::string plain;
  for (const char each : text) {
    plain += std::string_view("\\*_~`|<>[]#").find(each) == std::string_view::npos ? "" : "\\";
    plain += each;
  }
  return plain;
}

// Discord gives the wait both in a header and in its JSON, and other services in one of them.
std::chrono::milliseconds wait_asked_for(const Transfer& transfer, const std::string& body) {
  curl_off_t in_header = 0;
  curl_easy_getinfo(transfer.handle(), CURLINFO_RETRY_AFTER, &in_header);
  const auto answer = nlohmann::json::parse(body, nullptr, false);
  const bool is_in_body = answer.contains("retry_after") && answer["retry_after"].is_number();
  const double seconds = in_header > 0 ? static_cast<double>(in_header)
                         : is_in_body  ? answer["retry_after"].get<double>()
                                       : 5;
  return std::chrono::ceil<std::chrono::milliseconds>(
      std::chrono::duration<double>(std::clamp(seconds, 0.1, 3600.0)));
}

}  // namespace

std::string Webhook::description() const {
  return "the webhook at " + Url::parse(url_).value().host;
}

Endpoint::Answer Webhook::send(const Announcement& announcement) {
  constexpr int no_previews = 4;
  const std::string content = without_markdown(without_mentions_and_links(announcement.text)) +
                              (announcement.link.empty() ? "" : ' ' + announcement.link);
  const std::string json = nlohmann::json{
      {"content", content},
      {"allowed_mentions", {{"parse", nlohmann::json::array()}}},
      {"flags", no_previews}}.dump();
  Transfer transfer(url_, stop_);
  transfer.set_list(CURLOPT_HTTPHEADER, "Content-Type: application/json");
  transfer.set(CURLOPT_POSTFIELDS, json.c_str());
  const std::string body = transfer.perform();
  long status = 0;
  curl_easy_getinfo(transfer.handle(), CURLINFO_RESPONSE_CODE, &status);
  if (status == 429) {
    return {.is_done = false, .pause = wait_asked_for(transfer, body)};
  }
  // An announcement that will never be taken must not hold up the rest.
  if (status == 400 || status == 413) {
    log_warning(fmt::format("{} refused an announcement with status {}", description(), status));
  } else if (status / 100 != 2) {
    throw std::runtime_error(fmt::format("it answered with status {}", status));
  }
  return {};
}

}  // namespace gloam::daemon
