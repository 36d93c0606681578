#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace gloam::web {

/// Each subscriber stays for as long as it keeps what `add` returned, which may outlive the list.
template <typename Subscriber>
class Subscribers {
 public:
  [[nodiscard]] std::shared_ptr<void> add(Subscriber subscriber) {
    remove_expired();
    auto kept = std::make_shared<Subscriber>(std::move(subscriber));
    entries_.push_back(kept);
    return kept;
  }

  std::size_t count() {
    remove_expired();
    return entries_.size();
  }

  /// Subscribers may be added or removed during the loop.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const auto& entry : std::vector(entries_)) {
      if (const auto subscriber = entry.lock()) {
        visit(*subscriber);
      }
    }
  }

 private:
  void remove_expired() {
    std::erase_if(entries_, [](const auto& entry) { return entry.expired(); });
  }

  std::vector<std::weak_ptr<Subscriber>> entries_;
};

}  // namespace gloam::web
