#pragma once

#include <linux/filter.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "daemon/base/system/descriptor.hpp"
#include "daemon/base/system/niceness.hpp"
#include "daemon/base/system/reaper.hpp"
#include "daemon/engines/host/spawn_descriptors.hpp"

namespace gloam::daemon {

struct EngineLimits {
  /// Returns the limits of an engine that holds a guest game, in a file of that size.
  EngineLimits for_guest(std::size_t file_bytes) const;

  /// The time allowed for an answer. Each event in the request adds `time_per_event`.
  std::chrono::milliseconds answer_time{5000};
  std::int64_t memory_mib = 128;
  /// An engine that holds a guest game gets this instead, and room for two copies of its file.
  std::int64_t guest_memory_mib = 512;
  /// How much lower than their host's priority engines start.
  int niceness = one_clients_niceness;

  std::chrono::milliseconds time_per_event{10};
  std::chrono::milliseconds processor_time = std::chrono::minutes(10);
};

/// What an engine may read: a playing one needs terminfo and a locale.
enum class FileAccess { none, terminal_descriptions };

/// The confinement of engines, prepared once. The parent imposes it, so it holds for any binary.
class Sandbox {
 public:
  /// The image must have this descriptor when `confine_self` is called. The exec closes it.
  static constexpr int image_descriptor = 2;

  explicit Sandbox(EngineLimits limits = {});

  const EngineLimits& limits() const { return limits_; }
  /// Without Landlock, a playing engine can read files until it narrows itself.
  bool has_landlock() const { return static_cast<bool>(terminal_folders_); }

  const std::shared_ptr<Reaper>& reaper() const { return reaper_; }
  SpawnDescriptors& spawn_descriptors() const { return *spawn_descriptors_; }
  /// Returns the highest descriptor that a new child needs, for spawning and `confine_self`.
  int highest_descriptor() const;

  /// A new child calls this while it shares its parent's memory, so it only makes system calls.
  /// Returns null, or else the name of the step that failed, with errno set.
  const char* confine_self(FileAccess access, const EngineLimits& limits) const;

 private:
  EngineLimits limits_;
  std::vector<sock_filter> closed_filter_;
  std::vector<sock_filter> reading_filter_;
  Descriptor terminal_folders_;
  Descriptor no_folders_;
  std::unique_ptr<SpawnDescriptors> spawn_descriptors_ = std::make_unique<SpawnDescriptors>();
  std::shared_ptr<Reaper> reaper_ = std::make_shared<Reaper>();
};

}  // namespace gloam::daemon
