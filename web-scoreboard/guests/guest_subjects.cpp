#include "web-scoreboard/guests/guest_subjects.hpp"

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/viewing/recordings/recording.hpp"
#include "web-scoreboard/frame/list_queries.hpp"

namespace gloam::web {

sql::GuestGame named_guest_game(const Call& call, const std::string& name) {
  auto game = sql::find_guest_game(call.database, name);
  if (!game) {
    throw HttpError(404, "there is no guest game " + daemon::in_quotes(name));
  }
  return std::move(*game);
}

sql::ListedResult named_guest_result(const Call& call) {
  const sql::GuestGame game = named_guest_game(call, call.subject);
  const auto id = protocol::parse_integer(call.detail);
  auto result = id ? sql::find_guest_result(call.database, *id) : std::nullopt;
  if (!result || result->game != game.name) {
    throw HttpError(404,
                    "there is no result " + daemon::in_quotes(call.detail) + " of " + game.name);
  }
  return std::move(*result);
}

sql::GuestRecording named_recording(const Call& call) {
  const auto id = protocol::parse_integer(call.subject);
  if (!id || !sql::find_guest_recording(call.database, *id)) {
    throw HttpError(404, "there is no recording " + daemon::in_quotes(call.subject));
  }
  return daemon::visible_recording(call.database, *id, std::nullopt);
}

bool is_hosted_here(const Site& site, const sql::GuestGame& game) {
  return std::ranges::count(site.facts->guest_games, game.name) > 0;
}

sql::Paged<sql::GuestRecording> public_recordings(const Call& call, const sql::Account& account,
                                                  const sql::Slice& slice) {
  if (account.refuses_watchers) {
    throw HttpError(403, daemon::in_quotes(account.name) + " does not want to be watched");
  }
  return sql::guest_recordings_of(call.database, account.id, slice);
}

sql::GuestRecordings recordings_during(sql::Connection& database, const sql::ListedResult& result) {
  constexpr int most_recordings = 200;
  sql::GuestRecordings recordings = sql::guest_recordings(
      database, {result.account_id, result.game, result.started_at, result.ended_at},
      most_recordings);
  std::erase_if(recordings, [](const sql::GuestRecording& each) { return each.is_private; });
  std::ranges::reverse(recordings);
  return recordings;
}

GuestBoard asked_guest_board(const Call& call, const sql::GuestGame& game) {
  const Query& query = call.request.query;
  query.allow_only({"by", "cursor", "limit"});
  const sql::Slice slice = slice_of(query);
  if (query.choice("by", {"score", "latest"}) == "latest") {
    return {"latest", slice, sql::latest_guest_results(call.database, game.name, slice)};
  }
  return {"score", slice, sql::best_guest_results(call.database, game.name, slice)};
}

std::string guest_game_path(const std::string& game) { return "/guests/" + percent_encoded(game); }

std::string guest_log_path(const sql::GuestGame& game) {
  if (game.results_format.empty()) {
    return "";
  }
  return guest_game_path(game.name) + (game.results_format == "crawl" ? "/logfile" : "/xlogfile");
}

std::string guest_result_path(const sql::ListedResult& result) {
  return guest_game_path(result.game) + "/results/" + std::to_string(result.id);
}

std::string recording_path(const sql::GuestRecording& recording) {
  return "/recordings/" + std::to_string(recording.id);
}

}  // namespace gloam::web
