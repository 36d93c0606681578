#include "web-scoreboard/feeds/feed_routes.hpp"

#include "sql/store/games/feeds.hpp"
#include "web-scoreboard/feeds/growing_file.hpp"
#include "web-scoreboard/feeds/wins_feed.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {

Response answer_line_feed(const Call& call, const sql::Feed& feed) {
  return answer_growing_file(
      call.request, call.database,
      {.content_type = "text/plain; charset=us-ascii",
       .length = sql::feed_length(call.database, feed),
       .breaks = sql::breaks_in_feed(call.database, feed.name),
       .read = [feed](sql::Connection& database, std::int64_t offset, std::int64_t count) {
         return sql::read_feed(database, feed, offset, count);
       }});
}

Routes feed_routes() {
  return {
      {"/xlogfile", [](const Call& call) { return answer_line_feed(call, sql::xlogfile_feed()); }},
      {"/livelog", [](const Call& call) { return answer_line_feed(call, sql::livelog_feed()); }},
      {"/nethack.xlogfile",
       [](const Call& call) { return answer_line_feed(call, sql::nethack_style_feed()); }},
      {"/wins.atom", answer_wins_feed}};
}

}  // namespace gloam::web
