#pragma once

#include "ops/cli/import/old_server/old_file.hpp"

namespace gloam::ops {

struct OldLine {
  std::int64_t number = 0;
  std::int64_t first_byte = 0;
  /// Includes the line feed. An overlong line is cut, but still exceeds the limit.
  std::string bytes;
  bool is_ended = false;
};

/// Reads a log of any size.
class LogLines {
 public:
  LogLines(OldFile file, std::size_t most_line_bytes)
      : file_(std::move(file)), most_line_bytes_(most_line_bytes) {}

  /// Returns a line with no bytes at the log's end. Throws Refusal.
  OldLine next();

 private:
  OldFile file_;
  std::size_t most_line_bytes_;
  std::string piece_;
  std::size_t used_ = 0;
  std::int64_t count_ = 0;
  std::int64_t offset_ = 0;
};

}  // namespace gloam::ops
