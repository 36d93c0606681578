#pragma once

#include "sql/store/accounts/accounts.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// For the partial `guests/summary` of a player's page, or false if it would have nothing.
Value guest_summary_view(const Call& call, const sql::Account& account);

Response player_guest_results_page(const Call& call);
Response player_recordings_page(const Call& call);

}  // namespace gloam::web
