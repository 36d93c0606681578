#pragma once

#include "web-scoreboard/guests/guest_subjects.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// Includes the command that plays the game, if this node hosts it.
View guest_game_view(const Call& call, const sql::GuestGame& game);

View guest_result_view(const sql::ListedResult& result);
/// For the partial `guests/result_rows`, or false if there are none. With `passed`, they are ranked
/// after so many others.
Value guest_results_view(const std::vector<sql::ListedResult>& results,
                         std::optional<std::int64_t> passed = std::nullopt);

View recording_view(const sql::GuestRecording& recording);
/// For the partial `guests/recording_rows`, or false if there are none.
Value recordings_view(const sql::GuestRecordings& recordings);

}  // namespace gloam::web
