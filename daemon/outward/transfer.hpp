#pragma once

#include <curl/curl.h>

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

namespace gloam::daemon {

struct Url {
  /// Returns nothing if it is malformed.
  static std::optional<Url> parse(const std::string& text);

  std::string scheme;
  /// An IPv6 address has its brackets.
  std::string host;
  // These are empty if they are left out.
  std::string port;
  std::string password;
  std::string path;
  std::string fragment;
};

/// One use of libcurl, with no proxy, no redirect and a short time limit.
class Transfer {
 public:
  /// Once `stop` is asked for, the transfer gets two more seconds, so that it is rarely left in
  /// doubt.
  Transfer(const std::string& url, std::stop_token stop);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() = default;

  CURL* handle() const { return handle_.get(); }

  template <typename Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle(), option, value);
  }

  /// Sets an option that takes a list, to one item.
  void set_list(CURLoption option, const std::string& item);

  /// Returns the start of the answer's body. Throws with the cause, which has nothing of the URL.
  std::string perform();

 private:
  bool must_give_up();

  std::stop_token stop_;
  std::optional<std::chrono::steady_clock::time_point> stopped_at_;
  std::string body_;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> list_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace gloam::daemon
