#pragma once

#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

/// A file in the database whose bytes never change once they have been served.
struct GrowingFile {
  std::string content_type;
  std::int64_t length = 0;
  /// Runs on a worker, and is asked only for bytes within the length.
  std::function<std::string(sql::Connection& database, std::int64_t offset, std::int64_t count)>
      read;
};

/// The whole or a range, as docs/feeds.md promises to pollers.
Response answer_growing_file(const Request& request, const GrowingFile& file);

}  // namespace gloam::web
