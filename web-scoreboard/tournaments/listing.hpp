#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"
#include "sql/store/boards/boards.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// Returns the tournament that the path names. Throws an HttpError of 404.
daemon::Tournament named_tournament(const Call& call);

/// Lists unclosed tournaments, soonest to end first, and then closed ones, latest first.
sql::Paged<daemon::Tournament> list_tournaments(sql::Connection& database, const sql::Slice& slice);

/// For the partial `tournaments/card`.
View tournament_view(const daemon::Tournament& tournament);
Views running_tournament_views(sql::Connection& database, std::size_t most);

}  // namespace gloam::web
