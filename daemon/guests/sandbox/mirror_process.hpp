#pragma once

#include <memory>
#include <optional>

#include "daemon/base/system/child_process.hpp"
#include "daemon/base/system/reaper.hpp"

namespace gloam::daemon {

/// The daemon's hold on the process that copies a sitting's files to the disk. See
/// mirror/mirroring.hpp. It is never killed, since it may have the only copy of a save.
class MirrorProcess {
 public:
  /// It keeps `lock` open for as long as it runs. The reaper gets it if it outlasts this object.
  MirrorProcess(const std::vector<std::string>& words, int lock, std::shared_ptr<Reaper> reaper);
  MirrorProcess(const MirrorProcess&) = delete;
  MirrorProcess& operator=(const MirrorProcess&) = delete;
  ~MirrorProcess();

  /// The socket that must be the sandbox's standard output.
  int sandbox_end() const { return sandbox_end_.get(); }
  bool has_ended() const { return process_->has_ended(); }

  /// Call this after the sandbox has gone. The mirror then makes its last copy and ends.
  void let_finish() { sandbox_end_ = Descriptor(); }
  /// Returns why the last changes were not copied, or nothing. Throws if it is still at work after
  /// `patience`, and leaves it to go on.
  std::string await_end(std::chrono::seconds patience);

 private:
  std::shared_ptr<Reaper> reaper_;
  Descriptor sandbox_end_;
  std::optional<ChildProcess> process_;
};

}  // namespace gloam::daemon
