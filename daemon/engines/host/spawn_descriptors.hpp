#pragma once

#include <array>
#include <mutex>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::daemon {

/// Three descriptors with low numbers, kept for handing others to a new engine. The child then
/// copies only the start of its parent's table, and not thousands of connections.
class SpawnDescriptors {
 public:
  using Numbers = std::array<int, 3>;

  /// While this exists, the reserved numbers are copies of the descriptors, and other threads wait.
  class Load {
   public:
    Load(SpawnDescriptors& reserved, const Numbers& descriptors);
    Load(const Load&) = delete;
    Load& operator=(const Load&) = delete;
    ~Load() { reserved_.empty(); }

    Numbers descriptors() const;

   private:
    SpawnDescriptors& reserved_;
    std::lock_guard<std::mutex> lock_;
  };

  SpawnDescriptors();

  int highest_descriptor() const;

 private:
  void empty();

  std::mutex mutex_;
  Descriptor filler_;
  std::array<Descriptor, 3> places_;
};

}  // namespace gloam::daemon
