#pragma once

#include <string>

namespace gloam::chaos {

/// A folder for PostgreSQL. Where the system allows, it is a small tmpfs that only this process and
/// its later children see, so nothing stays mounted however the run ends.
class Disk {
 public:
  /// Call before any thread is started.
  explicit Disk(std::string folder);
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  ~Disk();

  const std::string& folder() const { return folder_; }
  bool can_be_filled() const { return refusal_.empty(); }
  /// Says why the disk cannot be filled.
  const std::string& refusal() const { return refusal_; }

  void fill() const;
  void make_room() const;

 private:
  std::string folder_;
  std::string refusal_;
};

}  // namespace gloam::chaos
