#include "web-scoreboard/tournaments/tournament_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <span>

#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/engine_image.hpp"
#include "daemon/tournaments/audit/make_bundle.hpp"
#include "daemon/tournaments/running/wording.hpp"
#include "daemon/viewing/sharing/checking_commands.hpp"
#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/tournaments/listing.hpp"

namespace gloam::web {
namespace {

constexpr std::int64_t placings_per_page = 200;
constexpr std::size_t most_counted_games_shown = 10;

Views text_views(const std::vector<std::string>& texts) {
  Views views;
  for (const std::string& text : texts) {
    if (!daemon::trimmed(text).empty()) {
      views.push_back({{"text", text}});
    }
  }
  return views;
}

View entrant_view(const std::string& player) {
  return {{"player", player}, {"player_link", "/players/" + percent_encoded(player)}};
}

/// Pages are counted from 1.
template <typename Item>
std::span<const Item> placings_on_page(const std::vector<Item>& all, std::int64_t number) {
  const std::int64_t first =
      std::min<std::int64_t>((number - 1) * placings_per_page, std::ssize(all));
  return std::span(all).subspan(first,
                                std::min<std::int64_t>(placings_per_page, std::ssize(all) - first));
}

View placing_view(const daemon::Placing& placing) {
  Views games;
  for (const std::int64_t id : placing.counted_games) {
    if (games.size() < most_counted_games_shown) {
      games.push_back({{"id", id}});
    }
  }
  const auto more = std::ssize(placing.counted_games) - std::ssize(games);
  return entrant_view(placing.player)
      .set("rank", placing.rank == 0 ? "–" : std::to_string(placing.rank))
      .set("clan", placing.clan)
      .set("value", placing.rank == 0 ? "–" : grouped(placing.value))
      .set("played", grouped(placing.games))
      .set("wins", grouped(placing.wins))
      .set("counted", games)
      .set("has_counted", !games.empty())
      .set("more_counted", more > 0 ? grouped(more) : "")
      .set("disqualification", placing.disqualification);
}

View clan_view(const daemon::ClanPlacing& clan) {
  Views members;
  std::ranges::transform(clan.members, std::back_inserter(members), entrant_view);
  return {{"rank", clan.rank == 0 ? "–" : std::to_string(clan.rank)},
          {"clan", clan.clan},
          {"value", clan.rank == 0 ? "–" : grouped(clan.value)},
          {"members", members}};
}

/// Shows one page of a table. `parameter` names the query parameter that holds the page number.
template <typename Item>
View placings_view(const Request& request, const std::string& parameter, const std::string& anchor,
                   const std::vector<Item>& all, View (*view_of)(const Item&)) {
  const std::int64_t pages =
      std::max<std::int64_t>(1, (std::ssize(all) + placings_per_page - 1) / placings_per_page);
  const std::int64_t number = request.query.number(parameter, 1, pages).value_or(1);
  const auto link = [&](const std::string& value) {
    return request.query.with(parameter, value).link(request.path);
  };
  Views rows;
  std::ranges::transform(placings_on_page(all, number), std::back_inserter(rows), view_of);
  return {{"rows", rows},
          {"has_rows", !rows.empty()},
          {"has_pages", pages > 1},
          {"anchor", anchor},
          {"first_link", number > 1 ? link("") : ""},
          {"next_link", number < pages ? link(std::to_string(number + 1)) : ""}};
}

Views trophy_views(const daemon::Rules& rules, const daemon::Standings& standings) {
  Views trophies;
  for (const daemon::Trophy& trophy : rules.trophies) {
    Views holders;
    for (const daemon::TrophyHolder& holder : standings.trophies) {
      if (holder.trophy == trophy.name) {
        holders.push_back(entrant_view(holder.player).set("id", holder.game_id));
      }
    }
    trophies.push_back({{"trophy", trophy.name},
                        {"deed", daemon::as_sentence(daemon::describe_trophy(trophy))},
                        {"holders", holders},
                        {"is_held", !holders.empty()}});
  }
  return trophies;
}

/// Returns false once play is over.
Value entering_view(const Call& call, const daemon::Tournament& tournament) {
  const auto& [row, rules] = tournament;
  if (row.phase != "upcoming" && row.phase != "running") {
    return false;
  }
  const bool takes_word = rules.shares_seed && row.phase == "upcoming";
  const bool takes_clan = rules.clans && std::time(nullptr) < rules.clans->freeze;
  View view{{"takes_word", takes_word},
            {"takes_clan", takes_clan},
            {"has_started", row.phase == "running"}};
  const std::string as_visitor = ssh_command(call.site, call.request);
  if (!as_visitor.empty()) {
    const std::size_t user = as_visitor.rfind(' ') + 1;
    const std::string options = as_visitor.substr(4, user - 4);
    const std::string host = as_visitor.substr(as_visitor.find('@'));
    view.set("joining",
             View{{"command", fmt::format("ssh {}NAME{} tournament join {}{}{}", options, host,
                                          row.name, takes_word ? " --word WORD" : "",
                                          takes_clan ? " --clan CLAN" : "")}});
    view.set("playing", View{{"command", fmt::format("ssh -t {}NAME{} play --tournament {}",
                                                     options, host, row.name)}});
  }
  return view;
}

View games_view(const Call& call, const daemon::Tournament& tournament) {
  const sql::Slice slice = slice_of(call.request.query);
  sql::GameList games = sql::tournament_games(call.database, tournament.row, "",
                                              slice.after ? slice.after->id : 0, slice.most + 1);
  std::optional<sql::Cursor> next;
  if (std::ssize(games) > slice.most) {
    games.pop_back();
    next = sql::Cursor{.id = games.back().id};
  }
  return pager_view(call.request, slice, next)
      .set("games", game_views(games))
      .set("has_games", !games.empty())
      .set("anchor", "games");
}

View evidence_view(const Call& call, const daemon::Tournament& tournament) {
  const std::string& name = tournament.row.name;

  return {{"is_closed", tournament.row.phase == "closed"},
          {"commitment", tournament.row.secret_commitment},
          {"secret", tournament.row.revealed_secret},
          {"ruleset", daemon::joined(tournament.rules.rulesets, " ")},
          {"architecture", daemon::machine_architecture()},
          {"source_url", call.site.settings->web_source_url},
          {"command",
           daemon::commands_to_audit(call.request.origin, name, call.signing_key_fingerprint())}};
}

}  // namespace

Response tournament_page(const Call& call) {
  const daemon::Tournament tournament = named_tournament(call);
  call.request.query.allow_only({"page", "clans", "cursor", "limit"});
  const daemon::Rules& rules = tournament.rules;
  const daemon::Standings standings = daemon::standings_of(call.database, tournament);
  const Frame frame{.title = daemon::title_of(tournament),
                    .description = "The rules, standings and games of the tournament " +
                                   tournament.row.name + '.',
                    .picture = "/tournaments/" + tournament.row.name + "/picture.png",
                    .section = "tournaments",
                    .styles = {"styles/tournaments.css"}};
  return page(
      call, frame, "tournaments/page",
      tournament_view(tournament)
          .set("organiser", tournament.row.organiser)
          .set("description", text_views(daemon::lines_of(rules.description)))
          .set("rules", text_views(daemon::describe_rules(rules)))
          .set("entering", entering_view(call, tournament))
          .set("standings",
               placings_view(call.request, "page", "standings", standings.players, placing_view)
                   .set("unit", capitalised(standings.unit)))
          .set("clans", placings_view(call.request, "clans", "clans", standings.clans, clan_view)
                            .set("unit", capitalised(standings.clan_unit)))
          .set("trophies", trophy_views(rules, standings))
          .set("has_trophies", !rules.trophies.empty())
          .set("trophies_wait", daemon::why_trophies_wait(tournament))
          .set("history", games_view(call, tournament))
          .set("evidence", evidence_view(call, tournament)));
}

}  // namespace gloam::web
