#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/durations.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/engine_image.hpp"
#include "daemon/play/secrecy.hpp"
#include "daemon/viewing/sharing/checking_commands.hpp"
#include "daemon/viewing/sharing/daily_result.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/ledger_games.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/games/stories.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/game_page/course_chart.hpp"
#include "web-scoreboard/game_page/dump_sections.hpp"
#include "web-scoreboard/game_page/headline.hpp"
#include "web-scoreboard/screens/runs.hpp"
#include "web-scoreboard/templating/templates.hpp"

namespace gloam::web {
namespace {

View dump_section_view(const Templates& templates, const DumpSection& section) {
  View view{{"heading", section.title}, {"anchor", section.anchor}, {"is_map", section.is_map}};
  if (section.picture) {
    return view.set("picture", templates.render("parts/screen", screen_view(*section.picture)));
  }
  Views lines;
  for (const std::string& line : section.lines) {
    lines.push_back({{"text", line}});
  }
  return view.set("dump_lines", lines);
}

View whole_dump_view(const Templates& templates, const std::string& dump,
                     const std::optional<protocol::Screen>& map) {
  std::vector<DumpSection> sections = dump_sections(dump, map);
  if (sections.empty()) {
    return {{"plain", dump}};
  }
  // The section that names the game stays first, and pictures come before the other sections.
  std::stable_partition(sections.begin() + 1, sections.end(),
                        [](const DumpSection& section) { return section.picture.has_value(); });
  Views views;
  for (const DumpSection& section : sections) {
    views.push_back(dump_section_view(templates, section));
  }
  return {{"sections", views}};
}

View standing_of_game(const Call& call, const sql::GameSummary& game) {
  const bool is_practice = game.is_practice();
  const bool is_mode_ranked = call.site.archive.current().engine.is_ranked(game.mode);
  const auto retirement = sql::retirement_of_game(call.database, game.id);
  return {{"is_verified", game.verdict == "verified"},
          {"is_rejected", game.verdict == "rejected"},
          {"is_reported", game.verdict == "reported"},
          {"is_struck", game.verdict == "struck"},
          {"is_guest", game.facts.has("guest")},
          {"has_guessable_dice", game.has_ended() && game.facts.text("dice") == "guessable"},
          {"is_pending", game.has_ended() && game.verdict == "pending"},
          {"reason", game.verdict_reason},
          {"was_restored", game.was_restored},
          {"is_ranked", game.ranked},
          {"is_practice", !game.ranked && is_practice},
          {"has_unranked_mode", !game.ranked && !is_practice && !is_mode_ranked},
          {"has_voided_key",
           !game.ranked && !is_practice && is_mode_ranked && !retirement && !game.was_restored},
          {"is_retired", retirement.has_value()},
          {"retirement_reason", retirement ? retirement->reason : ""}};
}

View particulars_of_game(const Call& call, const sql::GameSummary& game) {
  const bool is_private = game.is_private();
  const Views figures = key_figures(game);
  const std::string share = daemon::daily_result(call.request.origin, game);
  return {
      {"id", game.id},
      {"player", game.player},
      {"player_in_path", percent_encoded(game.player)},
      {"by_bot", game.by_bot},
      {"headline", headline_after_name(game)},
      {"mode", game.mode},
      {"mode_in_query", percent_encoded(game.mode)},
      {"people", game.facts.text("people")},
      {"outcome", game.has_ended() && game.verdict != "rejected" ? game.facts.text("outcome") : ""},
      {"when", time_view(game.has_ended() ? game.ended_at : game.started_at)},
      {"has_figures", !figures.empty()},
      {"figures", figures},
      {"has_ended", game.has_ended()},
      {"is_revealed", game.revealed},
      {"is_erased", game.is_of_erased_player()},
      {"is_private", is_private},
      {"is_withheld", game.is_withheld},
      {"tournament", game.tournament()},
      {"is_live", game.state == "live"},
      {"is_saved", !is_private && game.state == "saved"},
      {"standing", standing_of_game(call, game)},
      {"version", game.version},
      {"ruleset", game.ruleset},
      {"ruleset_in_path", percent_encoded(game.ruleset)},
      {"source_commit", game.source_commit},
      {"engine_hash", game.engine_hash},
      {"repair", sql::repair_of(call.database, game.ruleset)},
      {"world_commitment", game.commitments.world},
      {"action_commitment", game.commitments.action},
      {"signing_key", call.signing_key_fingerprint()},
      {"receipt", sql::receipt_of_game(call.database, game.id)},
      {"architecture", daemon::machine_architecture()},
      {"source_url", call.site.settings->web_source_url},
      {"daily_result", share.empty() ? Value(false) : View{{"command", share}}},
      {"command",
       daemon::commands_to_check_game(call.request.origin, call.signing_key_fingerprint(), game)}};
}

// Parameters are ignored, because sites add their own to the links that people share.
Response show_one_game(const Call& call) {
  const sql::GameSummary game = named_game(call);
  View view = particulars_of_game(call, game);

  if (const auto withholding = sql::withholding_of(call.database, game.id)) {
    const auto delay = withholding->screen_delay;
    view.set("withholding",
             View{{"why", daemon::as_sentence(daemon::why_withheld(*withholding))},
                  {"delay", delay && game.state == "live" ? daemon::exact_duration(*delay) : ""}});
  }
  const sql::Story story = sql::story_of(call.database, game);
  view.set("has_milestones", !story.milestones.empty())
      .set("milestones", milestone_views(story.milestones));
  // A view is copied into the one around it, so the large parts are rendered apart.
  const Templates& templates = call.site.templates;
  if (const auto chart = course_chart(story); chart && game.revealed) {
    view.set("chart",
             templates.render("game_page/chart", course_chart_view(*chart).set("id", game.id)));
  }
  if (game.has_ended() && !game.is_withheld) {
    View dump = whole_dump_view(
        templates,
        daemon::with_checking_commands(sql::dump_of(call.database, game), call.request.origin,
                                       call.signing_key_fingerprint(), game),
        story.map);
    view.set("dump", templates.render("game_page/dump", dump.set("id", game.id)));
  }

  const std::string caveat = game.verdict == "rejected" ? "Rejected: " : "";
  const Frame frame{.title = caveat + game.player + " " + headline_after_name(game),
                    .description = game_description(game),
                    .picture = fmt::format("/games/{}/picture.png", game.id),
                    .section = "games",
                    .styles = {"styles/screen.css", "styles/game_page.css"},
                    .scripts = {"scripts/game_page.js"}};
  return page(call, frame, "game_page/page", view);
}

}  // namespace

Routes game_page_routes() { return {{"/games/*", show_one_game}}; }

}  // namespace gloam::web
