#include "daemon/outward/transfer.hpp"

#include <stdexcept>

#include "daemon/base/system/version.hpp"

namespace gloam::daemon {

std::optional<Url> Url::parse(const std::string& text) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  if (curl_url_set(url.get(), CURLUPART_URL, text.c_str(), CURLU_NON_SUPPORT_SCHEME) != CURLUE_OK) {
    return std::nullopt;
  }
  const auto part = [&](CURLUPart which, unsigned flags = 0) {
    char* found = nullptr;
    curl_url_get(url.get(), which, &found, flags);
    const std::unique_ptr<char, decltype(&curl_free)> owner(found, curl_free);
    return std::string(found == nullptr ? "" : found);
  };
  return Url{part(CURLUPART_SCHEME),
             part(CURLUPART_HOST),
             part(CURLUPART_PORT),
             part(CURLUPART_PASSWORD, CURLU_URLDECODE),
             part(CURLUPART_PATH, CURLU_URLDECODE),
             part(CURLUPART_FRAGMENT)};
}

Transfer::Transfer(const std::string& url, std::stop_token stop) : stop_(std::move(stop)) {
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https,smtp,smtps");
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 10L);
  set(CURLOPT_TIMEOUT, 20L);
  set(CURLOPT_USERAGENT, ("Gloam/" + std::string(program_version())).c_str());
  set(CURLOPT_WRITEDATA, &body_);
  set(
      CURLOPT_WRITEFUNCTION, +[](char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
        constexpr std::size_t most_bytes = 4096;
        auto& kept = *static_cast<std::string*>(body);
        kept.append(bytes, std::min(count, most_bytes - kept.size()));
        return count;
      });
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFODATA, this);
  set(
      CURLOPT_XFERINFOFUNCTION, +[](void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        return static_cast<Transfer*>(self)->must_give_up() ? 1 : 0;
      });
}

void Transfer::set_list(CURLoption option, const std::string& item) {
  list_.reset(curl_slist_append(nullptr, item.c_str()));
  set(option, list_.get());
}

bool Transfer::must_give_up() {
  const auto now = std::chrono::steady_clock::now();
  if (stop_.stop_requested() && !stopped_at_) {
    stopped_at_ = now;
  }
  return stopped_at_ && now - *stopped_at_ > std::chrono::seconds(2);
}

std::string Transfer::perform() {
  if (const CURLcode code = curl_easy_perform(handle()); code != CURLE_OK) {
    throw std::runtime_error(curl_easy_strerror(code));
  }
  return std::move(body_);
}

}  // namespace gloam::daemon
