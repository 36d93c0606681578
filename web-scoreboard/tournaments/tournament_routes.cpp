#include "daemon/tournaments/audit/make_bundle.hpp"
#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/tournaments/listing.hpp"
#include "web-scoreboard/tournaments/tournament_page.hpp"

namespace gloam::web {
namespace {

Response tournament_list_page(const Call& call) {
  call.request.query.allow_only({"cursor", "limit"});
  const sql::Slice slice = slice_of(call.request.query);
  const auto listed = list_tournaments(call.database, slice);
  Views running;
  Views upcoming;
  Views over;
  for (const daemon::Tournament& tournament : listed.items) {
    const std::string& phase = tournament.row.phase;
    Views& unstarted_or_over = phase == "upcoming" ? upcoming : over;
    (phase == "running" ? running : unstarted_or_over).push_back(tournament_view(tournament));
  }
  Views groups;
  for (const auto& [heading, views] :
       {std::pair("Running", &running), {"Upcoming", &upcoming}, {"Over", &over}}) {
    if (!views->empty()) {
      groups.push_back({{"heading", heading}, {"tournaments", *views}});
    }
  }
  const Frame frame{.title = "Tournaments",
                    .description = "Tournaments whose standings anyone can audit.",
                    .section = "tournaments",
                    .styles = {"styles/tournaments.css"}};
  return page(call, frame, "tournaments/list",
              {{"groups", groups},
               {"has_groups", !groups.empty()},
               {"pager", pager_view(call.request, slice, listed.next)}});
}

/// A tournament's name is only letters, digits and hyphens, so the file's name needs no escaping.
Response tournament_file(const std::string& type, const std::string& disposition,
                         const std::string& name) {
  return {.content_type = type,
          .headers = {{"Content-Disposition", disposition + "; filename=\"" + name + '"'},
                      {"Access-Control-Allow-Origin", "*"}}};
}

Response download_rules(const Call& call) {
  const sql::TournamentRow row = named_tournament(call).row;
  Response response = tournament_file("text/plain; charset=utf-8", "inline", row.name + ".toml");
  response.body = row.rules_text;
  return response;
}

Response download_bundle(const Call& call) {
  const sql::TournamentRow row = named_tournament(call).row;
  if (row.phase != "closed") {
    throw HttpError(
        403, "that tournament's bundle holds its seeds, which are secret until it has closed");
  }
  Response response =
      tournament_file("application/x-tar", "attachment", daemon::bundle_file_name(row.name));
  if (call.request.is_head) {
    // Only making the bundle would give the length.
    response.headers.emplace_back("Content-Length", "");
    return response;
  }
  response.body = call.fetch(daemon::FileRequest::Kind::bundle, row.name);
  return response;
}

}  // namespace

Routes tournament_routes() {
  return {{"/tournaments", tournament_list_page},
          {"/tournaments/*", tournament_page},
          {"/tournaments/*/rules.toml", download_rules},
          {"/tournaments/*/bundle.tar", download_bundle, Lane::exports}};
}

}  // namespace gloam::web
