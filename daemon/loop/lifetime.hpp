#pragma once

#include <memory>
#include <utility>

namespace gloam::daemon {

/// A member that lets an object on the loop hand out callbacks which may outlive it.
class Lifetime {
 public:
  Lifetime() = default;
  Lifetime(const Lifetime&) = delete;
  Lifetime& operator=(const Lifetime&) = delete;

  /// The result does nothing once this lifetime has ended.
  template <typename Callback>
  auto guard(Callback callback) const {
    return [alive = std::weak_ptr(alive_), callback = std::move(callback)](auto&&... arguments) {
      if (!alive.expired()) {
        callback(std::forward<decltype(arguments)>(arguments)...);
      }
    };
  }

 private:
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace gloam::daemon
