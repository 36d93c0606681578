#include "ops/cli/import/old_server/log_lines.hpp"

namespace gloam::ops {

OldLine LogLines::next() {
  OldLine line{++count_, offset_};
  while (!line.is_ended) {
    if (used_ == piece_.size()) {
      piece_ = file_.expanded(65536);
      used_ = 0;
      if (piece_.empty()) {
        break;
      }
    }
    const std::size_t feed = piece_.find('\n', used_);
    line.is_ended = feed != std::string::npos;
    const std::size_t size = (line.is_ended ? feed + 1 : piece_.size()) - used_;
    if (line.bytes.size() <= most_line_bytes_) {
      line.bytes.append(piece_, used_, size);
    }
    used_ += size;
    offset_ += static_cast<std::int64_t>(size);
  }
  return line;
}

}  // namespace gloam::ops
