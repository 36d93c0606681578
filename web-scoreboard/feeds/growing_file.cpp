#include "web-scoreboard/feeds/growing_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "web-scoreboard/feeds/byte_range.hpp"

namespace gloam::web {
namespace {

// Only a GET has ranges. No answer has a validator, so no If-Range can match.
std::string range_asked_for(const Request& request) {
  return request.is_head || !request.header("if-range").empty() ? "" : request.header("range");
}

// Detects a client whose copy has lines that a restore undid. Such a copy ends within a break, or,
// if the restore made the break too small, past the end of the file or within a line.
bool continues_lost_lines(std::string_view header, sql::Connection& database,
                          const GrowingFile& file) {
  constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();
  const ByteRange asked = select_range(header, endless);
  const bool is_suffix = header.find("=-") != std::string_view::npos;
  if (file.breaks.empty() || asked.kind != ByteRange::Kind::part || is_suffix ||
      asked.first <= file.breaks.front().first_byte) {
    return false;
  }
  const auto holds_it = [&asked](const sql::FeedBreak& gap) {
    return asked.first > gap.first_byte && asked.first <= gap.first_byte + gap.width;
  };
  const bool is_open_ended = asked.first + asked.count == endless;
  return asked.first > file.length || std::ranges::any_of(file.breaks, holds_it) ||
         (is_open_ended && file.read(database, asked.first - 1, 1) != "\n");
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

Response answer_growing_file(const Request& request, sql::Connection& database,
                             const GrowingFile& file) {
  if (continues_lost_lines(range_asked_for(request), database, file)) {
    throw HttpError(409,
                    "the server was restored from a backup, and your copy may have lines that were "
                    "undone: delete it, and fetch this file from its start");
  }
  const std::int64_t length = file.length;
  const ByteRange range = select_range(range_asked_for(request), length);
  // Offsets count the stored bytes, so a proxy must not compress them.
  Response response{.content_type = file.content_type,
                    .headers = {{"Accept-Ranges", "bytes"},
                                {"Cache-Control", "no-cache, no-transform"},
                                {"Access-Control-Allow-Origin", "*"},
                                {"Access-Control-Expose-Headers", "Content-Range"}}};
  if (range.kind == ByteRange::Kind::unsatisfiable) {
    // The answer has no body, because a poller might append it to its copy.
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
