#include "web-scoreboard/guests/guest_views.hpp"

#include <algorithm>

#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {

View guest_game_view(const Call& call, const sql::GuestGame& game) {
  const bool is_hosted = is_hosted_here(call.site, game);
  const std::string ssh = is_hosted ? ssh_command(call.site, call.request, "-t NAME") : "";
  return {{"title", game.title},
          {"game_link", guest_game_path(game.name)},
          {"log_link", guest_log_path(game)},
          {"boards_link", "/scores?mode=" + percent_encoded(game.name)},
          {"is_hosted", is_hosted},
          {"command", ssh.empty() ? "" : ssh + " play " + game.name}};
}

View guest_result_view(const sql::ListedResult& result) {
  return {
      {"id", result.id},
      {"link", guest_result_path(result)},
      {"title", result.title},
      {"game_link", guest_game_path(result.game)},
      {"player", result.player},
      {"player_link", result.account_id == 0 ? "" : "/players/" + percent_encoded(result.player)},
      {"version", result.version},
      {"character", result.character},
      {"place", result.place},
      {"fate", result.fate.empty() ? "ended" : result.fate},
      {"score", grouped(result.score)},
      {"turns", grouped(result.turns)},
      {"is_win", result.is_win},
      {"is_scored", result.is_scored},
      {"is_verified", result.is_verified},
      {"record_link", result.game_id == 0 ? "" : "/games/" + std::to_string(result.game_id)},
      {"began", time_view(result.started_at)},
      {"when", time_view(result.ended_at)}};
}

Value guest_results_view(const std::vector<sql::ListedResult>& results,
                         std::optional<std::int64_t> passed) {
  Views rows;
  for (const sql::ListedResult& result : results) {
    const std::int64_t rank = passed.value_or(0) + std::ssize(rows) + 1;
    rows.push_back(guest_result_view(result).set("rank", rank));
  }
  return rows.empty() ? Value(false) : View{{"rows", rows}, {"has_ranks", passed.has_value()}};
}

View recording_view(const sql::GuestRecording& recording) {
  const std::int64_t seconds = std::max<std::int64_t>(recording.ended_at - recording.started_at, 0);
  return {{"id", recording.id},
          {"link", recording_path(recording)},
          {"title", recording.title},
          {"game_link", guest_game_path(recording.game)},
          {"player", recording.player},
          {"player_link", "/players/" + percent_encoded(recording.player)},
          {"is_imported", recording.is_imported},
          {"goes_on", recording.ended_at == 0},
          {"length", recording.ended_at == 0 || seconds == 0 ? "" : duration_text(seconds)},
          {"began", time_view(recording.started_at)}};
}

Value recordings_view(const sql::GuestRecordings& recordings) {
  Views rows;
  for (const sql::GuestRecording& recording : recordings) {
    rows.push_back(recording_view(recording));
  }
  return rows.empty() ? Value(false) : View{{"rows", rows}};
}

}  // namespace gloam::web
