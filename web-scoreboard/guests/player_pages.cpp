#include "web-scoreboard/guests/player_pages.hpp"

#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/guests/guest_views.hpp"

namespace gloam::web {
namespace {

Views options_file_views(const Call& call, const sql::Account& account) {
  Views files;
  if (!account.is_deleted) {
    for (const sql::GuestGame& game : sql::guest_games_with_options_of(call.database, account.id)) {
      files.push_back({{"title", game.title}, {"game", percent_encoded(game.name)}});
    }
  }
  return files;
}

Response player_list_page(const Call& call, const sql::Account& account, const std::string& heading,
                          View view) {
  const Frame frame{.title = heading + " of " + account.name,
                    .section = "guests",
                    .styles = {"styles/guests.css"}};
  return page(call, frame, "guests/player_list",
              view.set("heading", heading)
                  .set("name", account.name)
                  .set("owner_link", "/players/" + percent_encoded(account.name)));
}

}  // namespace

Value guest_summary_view(const Call& call, const sql::Account& account) {
  const sql::Slice few{.most = 5};
  const auto results = sql::guest_results_of(call.database, account.id, "", few);
  const auto recordings = account.refuses_watchers ? sql::Paged<sql::GuestRecording>()
                                                   : public_recordings(call, account, few);
  const Views files = options_file_views(call, account);
  if (results.items.empty() && recordings.items.empty() && files.empty()) {
    return false;
  }
  return View{{"owner_link", "/players/" + percent_encoded(account.name)},
              {"results", guest_results_view(results.items)},
              {"has_more_results", results.next.has_value()},
              {"recordings", recordings_view(recordings.items)},
              {"has_more_recordings", recordings.next.has_value()},
              {"files", files},
              {"has_files", !files.empty()}};
}

Response player_guest_results_page(const Call& call) {
  const sql::Account account = named_player(call);
  call.request.query.allow_only({"cursor", "limit"});
  const sql::Slice slice = slice_of(call.request.query);
  const auto results = sql::guest_results_of(call.database, account.id, "", slice);
  return player_list_page(call, account, "Guest results",
                          {{"results", guest_results_view(results.items)},
                           {"pager", pager_view(call.request, slice, results.next)}});
}

Response player_recordings_page(const Call& call) {
  const sql::Account account = named_player(call);
  call.request.query.allow_only({"cursor", "limit"});
  const sql::Slice slice = slice_of(call.request.query);
  const auto recordings = public_recordings(call, account, slice);
  return player_list_page(call, account, "Recordings",
                          {{"recordings", recordings_view(recordings.items)},
                           {"pager", pager_view(call.request, slice, recordings.next)}});
}

}  // namespace gloam::web
