#include "web-scoreboard/feeds/growing_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "web-scoreboard/feeds/byte_range.hpp"

namespace gloam::web {
namespace {

// Only a GET has ranges. No answer has a validator, so no If-Range can match.
std::string range_asked_for(const Request& request) {
  return request.is_head || !request.header("if-range").empty() ? "" : request.header("range");
}

Stream stream_of_file(const GrowingFile& file, const ByteRange& range) {
  return {.length = range.count,
          .piece = [read = file.read, range](sql::Connection& database, std::int64_t offset) {
            constexpr std::int64_t most_piece_bytes = 128 * 1024;
            return read(database, range.first + offset,
                        std::min(range.count - offset, most_piece_bytes));
          }};
}

}  // namespace

Response answer_growing_file(const Request& request, const GrowingFile& file) {
  const std::int64_t length = file.length;
  const ByteRange range = select_range(range_asked_for(request), length);
  // Offsets count the stored bytes, so a proxy must not compress them.
  Response response{.content_type = file.content_type,
                    .headers = {{"Accept-Ranges", "bytes"},
                                {"Cache-Control", "no-cache, no-transform"},
                                {"Access-Control-Allow-Origin", "*"},
                                {"Access-Control-Expose-Headers", "Content-Range"}}};
  if (range.kind == ByteRange::Kind::unsatisfiable) {
    // It has no body, which a poller might append to its copy.
    response.status = 416;
    response.headers.emplace_back("Content-Range", fmt::format("bytes */{}", length));
  } else if (range.kind == ByteRange::Kind::part) {
    response.status = 206;
    response.headers.emplace_back(
        "Content-Range",
        fmt::format("bytes {}-{}/{}", range.first, range.first + range.count - 1, length));
  }
  if (range.count > 0) {
    response.stream = stream_of_file(file, range);
  }
  return response;
}

}  // namespace gloam::web
