#pragma once

#include <filesystem>
#include <optional>

#include "daemon/base/system/descriptor.hpp"
#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::ops {

/// An unfinished local game: frames, of which the first holds the setup and the others events.
/// It is locked while open.
class SaveFile {
 public:
  /// Resumes the game in the file, or else begins `fresh` there.
  SaveFile(std::filesystem::path path, const protocol::Setup& fresh);

  const protocol::Setup& setup() const { return setup_; }
  const std::string& encoded_log() const { return encoded_log_; }

  /// Returns when the events are on the disk.
  void append(const protocol::Log& events);
  void remove();

 private:
  void append_frame(std::string_view payload);

  std::filesystem::path path_;
  daemon::Descriptor file_;
  protocol::Setup setup_;
  std::string encoded_log_;
};

}  // namespace gloam::ops
