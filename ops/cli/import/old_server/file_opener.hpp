#pragma once

#include <sys/types.h>

#include <filesystem>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::ops {

/// Opens plain files below a folder, in a helper process. The helper keeps the rights that this
/// process is about to give up, and reads nothing itself. Construct it before any thread starts.
class FileOpener {
 public:
  explicit FileOpener(const std::filesystem::path& root);
  FileOpener(const FileOpener&) = delete;
  FileOpener& operator=(const FileOpener&) = delete;
  ~FileOpener();

  /// It follows no link. Throws Refusal with the cause.
  daemon::Descriptor open(const std::string& path) const;

 private:
  daemon::Descriptor socket_;
  pid_t process_ = 0;
};

}  // namespace gloam::ops
