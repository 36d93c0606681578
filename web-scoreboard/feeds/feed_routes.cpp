#include <fmt/core.h>

#include <algorithm>

#include "sql/store/feeds.hpp"
#include "web-scoreboard/feeds/byte_range.hpp"
#include "web-scoreboard/feeds/wins_feed.hpp"
#include "web-scoreboard/site/route.hpp"

namespace gloam::web {
namespace {

// Only a GET has ranges. No answer has a validator, so no If-Range can match.
std::string range_asked_for(const Request& request) {
  return request.is_head || !request.header("if-range").empty() ? "" : request.header("range");
}

Stream stream_of_feed(sql::Feed feed, const ByteRange& range) {
  return {.length = range.count,
          .piece = [feed, range](sql::Connection& database, std::int64_t offset) {
            constexpr std::int64_t most_piece_bytes = 128 * 1024;
            return sql::read_feed(database, feed, range.first + offset,
                                  std::min(range.count - offset, most_piece_bytes));
          }};
}

Response answer_line_feed(const Call& call, sql::Feed feed) {
  const std::int64_t length = sql::feed_length(call.database, feed);
  const ByteRange range = select_range(range_asked_for(call.request), length);
  // Offsets count the stored bytes, so a proxy must not compress them.
  Response response{.content_type = "text/plain; charset=us-ascii",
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
    response.stream = stream_of_feed(feed, range);
  }
  return response;
}

}  // namespace

Routes feed_routes() {
  return {
      {"/xlogfile", [](const Call& call) { return answer_line_feed(call, sql::Feed::xlogfile); }},
      {"/livelog", [](const Call& call) { return answer_line_feed(call, sql::Feed::livelog); }},
      {"/wins.atom", answer_wins_feed}};
}

}  // namespace gloam::web
