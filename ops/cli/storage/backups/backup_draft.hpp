#pragma once

#include <sys/types.h>

#include <filesystem>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::ops {

/// Follows a backup's name in the name of its draft.
inline constexpr std::string_view draft_mark = ".partial-";

/// A private file that is renamed to the backup's path once it is complete, or else is removed.
class BackupDraft {
 public:
  /// Throws if the place has anything but a backup or an empty file.
  explicit BackupDraft(std::filesystem::path place);
  BackupDraft(const BackupDraft&) = delete;
  BackupDraft& operator=(const BackupDraft&) = delete;
  ~BackupDraft();

  int descriptor() const { return file_.get(); }
  /// Checks the file, syncs it and renames it into place.
  void publish();
  void discard();
  /// Leaves the file to another process.
  void disown() { path_.clear(); }

 private:
  std::filesystem::path place_;
  std::string path_;
  daemon::Descriptor file_;
};

/// A draft that a helper process renames or removes. The helper keeps the rights that this process
/// is about to give up, and tidies up if it is killed. Construct it before any thread starts.
class PrivilegedDraft {
 public:
  explicit PrivilegedDraft(std::filesystem::path place);
  PrivilegedDraft(const PrivilegedDraft&) = delete;
  PrivilegedDraft& operator=(const PrivilegedDraft&) = delete;
  ~PrivilegedDraft();

  int descriptor() const { return draft_.descriptor(); }
  void publish();

 private:
  BackupDraft draft_;
  daemon::Descriptor socket_;
  pid_t helper_ = 0;
};

}  // namespace gloam::ops
