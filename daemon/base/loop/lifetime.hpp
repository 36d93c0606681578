#pragma once

#include <stop_token>
#include <utility>

namespace gloam::daemon {

/// A member that lets an object on the loop hand out callbacks which may outlive it.
class Lifetime {
 public:
  Lifetime() = default;
  Lifetime(const Lifetime&) = delete;
  Lifetime& operator=(const Lifetime&) = delete;
  ~Lifetime() { source_.request_stop(); }

  /// Returns a token that is stopped when this lifetime ends. Any thread may use the token.
  std::stop_token end() const { return source_.get_token(); }

  /// Wraps the callback so that it does nothing once this lifetime has ended.
  template <typename Callback>
  auto guard(Callback callback) const {
    return [end = end(), callback = std::move(callback)](auto&&... arguments) {
      if (!end.stop_requested()) {
        callback(std::forward<decltype(arguments)>(arguments)...);
      }
    };
  }

 private:
  std::stop_source source_;
};

}  // namespace gloam::daemon
