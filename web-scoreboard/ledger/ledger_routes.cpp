#include "daemon/base/system/text.hpp"
#include "game/protocol/ledger/entry_lists.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::web {
namespace {

/// Returns an entry more than the slice holds if there is a next page.
sql::Ledger asked_ledger_entries(const Call& call, const sql::Slice& slice) {
  constexpr std::int64_t largest_number = 2'000'000'000;
  const Query& query = call.request.query;
  const std::string tournament = daemon::lower_case(query.text("tournament"));
  const std::int64_t after = std::max(query.number("after", 0, largest_number).value_or(0),
                                      slice.after ? slice.after->id : 0);
  if (const auto game = query.number("game", 1, largest_number)) {
    sql::Ledger entries = sql::game_entries(call.database, *game);
    std::erase_if(entries, [&](const protocol::LedgerEntry& entry) {
      return entry.index <= after ||
             (!tournament.empty() && entry.fields.text("tournament") != tournament);
    });
    return entries;
  }
  return tournament.empty()
             ? sql::ledger_after(call.database, after, slice.most + 1)
             : sql::tournament_entries_after(call.database, tournament, after, slice.most + 1);
}

Response api_ledger(const Call& call) {
  const Request& request = call.request;
  request.query.allow_only({"tournament", "game", "after", "cursor", "limit"});
  const sql::Slice slice = slice_of(request.query);
  sql::Ledger entries = asked_ledger_entries(call, slice);
  Response response{
      .content_type = "application/json",
      .headers = {{"Access-Control-Allow-Origin", "*"}, {"Access-Control-Expose-Headers", "Link"}}};
  if (std::ssize(entries) > slice.most) {
    entries.resize(static_cast<std::size_t>(slice.most));
    const Query next = request.query.with("cursor", cursor_text({.id = entries.back().index}));
    response.headers.emplace_back(
        "Link", '<' + request.origin + next.link(request.path) + ">; rel=\"next\"");
  }
  response.body = protocol::entries_as_json(entries);
  return response;
}

}  // namespace

Routes ledger_routes() { return {{"/api/v1/ledger", api_ledger}}; }

}  // namespace gloam::web
