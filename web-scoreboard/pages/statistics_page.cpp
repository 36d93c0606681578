#include <algorithm>

#include "sql/store/boards/statistics.hpp"
#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/pages/pages.hpp"

namespace gloam::web {
namespace {

constexpr std::size_t most_listed_killers = 20;

/// Returns a bar's length as a percentage, where `most` fills the row.
std::string bar_length(std::int64_t count, std::int64_t most) {
  return percentage(count, std::max<std::int64_t>(most, 1));
}

std::int64_t greatest(const std::vector<sql::GroupTotals>& tallies,
                      std::int64_t sql::GroupTotals::*count) {
  return tallies.empty() ? 0 : std::ranges::max(tallies, {}, count).*count;
}

/// Turns one mode's statistics into rows for `parts/tallies`, each with a link to its games.
class TallyRows {
 public:
  TallyRows(const sql::Statistics& statistics, const std::string& mode, bool is_for_bots)
      : statistics_(statistics),
        depth_word_(mode == "arena" ? "round" : "depth"),
        deaths_(Query({{"mode", mode}, {"outcome", "died"}})),
        board_(Query({{"mode", mode}}).with("bots", is_for_bots ? "true" : "")) {}

  Views killers() const {
    Views rows;
    const std::int64_t most = greatest(statistics_.killers, &sql::GroupTotals::deaths);
    for (const sql::GroupTotals& killer : statistics_.killers) {
      rows.push_back(deaths_row(killer, "killer", most));
    }
    return with_untold_deaths(std::move(rows), statistics_.killers, most);
  }

  Views places() const {
    Views rows;
    const std::int64_t most = greatest(statistics_.places, &sql::GroupTotals::deaths);
    for (const sql::GroupTotals& place : statistics_.places) {
      if (place.deaths > 0) {
        rows.push_back(
            deaths_row(place, "place", most).set("haunts", killers_in_place(place.name)));
      }
    }
    return with_untold_deaths(std::move(rows), statistics_.places, most);
  }

  Views depths() const {
    Views rows;
    const std::int64_t most = greatest(statistics_.depths, &sql::GroupTotals::deaths);
    std::int64_t came_so_far = statistics_.all.games;
    for (const sql::GroupTotals& depth : statistics_.depths) {
      rows.push_back({{"name", capitalised(depth_word_) + ' ' + depth.name},
                      {"link", deaths_.with("q", depth_phrase(depth.name)).link("/games")},
                      {"length", bar_length(depth.deaths, most)},
                      {"count", grouped(depth.deaths)},
                      {"share", percentage(came_so_far, statistics_.all.games)}});
      came_so_far -= depth.games;
    }
    return rows;
  }

  /// `parameter` says whether the rows are backgrounds or peoples.
  Views characters(const std::vector<sql::GroupTotals>& tallies,
                   const std::string& parameter) const {
    Views rows;
    const std::int64_t most = greatest(tallies, &sql::GroupTotals::games);
    for (const sql::GroupTotals& tally : tallies) {
      // A game given up on its first screen has no background or people.
      if (!tally.name.empty()) {
        rows.push_back({{"name", tally.name},
                        {"link", board_.with(parameter, tally.name).link("/scores")},
                        {"length", bar_length(tally.games, most)},
                        {"won_length", bar_length(tally.wins, most)},
                        {"count", grouped(tally.games)},
                        {"share", percentage(tally.wins, tally.games)}});
      }
    }
    return rows;
  }

 private:
  // A game in a dungeon that is still secret has no killer or place yet.
  Views with_untold_deaths(Views rows, const std::vector<sql::GroupTotals>& tallies,
                           std::int64_t most) const {
    sql::GroupTotals untold{.name = "withheld or unknown", .deaths = statistics_.all.deaths};
    for (const sql::GroupTotals& tally : tallies) {
      untold.deaths -= tally.deaths;
    }
    if (untold.deaths > 0) {
      rows.push_back(deaths_row(untold, "killer", std::max(most, untold.deaths))
                         .set("link", deaths_.link("/games")));
    }
    return rows;
  }

  /// Returns the phrase with which the top of a dump says where its game ended.
  std::string depth_phrase(const std::string& depth) const {
    return '"' + depth_word_ + ' ' + depth + " of\"";
  }

  View deaths_row(const sql::GroupTotals& tally, const std::string& parameter,
                  std::int64_t most) const {
    return {{"name", capitalised(tally.name)},
            {"link", deaths_.with(parameter, tally.name).link("/games")},
            {"length", bar_length(tally.deaths, most)},
            {"count", grouped(tally.deaths)},
            {"share", percentage(tally.deaths, statistics_.all.deaths)}};
  }

  Views killers_in_place(const std::string& place) const {
    Views place_killers;
    for (const sql::PlaceKiller& haunt : statistics_.place_killers) {
      if (haunt.place == place) {
        place_killers.push_back(
            {{"killer", haunt.killer},
             {"deaths", grouped(haunt.deaths)},
             {"link", deaths_.with("place", place).with("killer", haunt.killer).link("/games")}});
      }
    }
    return place_killers;
  }

  const sql::Statistics& statistics_;
  std::string depth_word_;
  Query deaths_;
  Query board_;
};

View tally_table(const char* subject, const char* count, const char* share, const Views& rows) {
  return {{"subject", subject}, {"count_heading", count}, {"share_heading", share}, {"rows", rows}};
}

}  // namespace

Response statistics_page(const Call& call) {
  const Request& request = call.request;
  request.query.allow_only({"mode", "bots"});
  const bool is_for_bots = asks_for_bots(request.query);
  const sql::BoardChoices choices = sql::board_choices(call.database);
  const std::string mode = shown_mode(call, choices);
  const sql::Statistics statistics = sql::statistics_of(call.database, mode, is_for_bots);

  const TallyRows rows(statistics, mode, is_for_bots);
  Views killers = rows.killers();
  const auto out_of_sight =
      killers.begin() + static_cast<std::ptrdiff_t>(std::min(killers.size(), most_listed_killers));
  const Views rarer(out_of_sight, killers.end());
  killers.erase(out_of_sight, killers.end());

  const Frame frame{.title = "Statistics of the " + mode,
                    .description = "What kills people, and where.",
                    .section = "stats",
                    .styles = {"styles/records.css"}};
  return page(
      call, frame, "pages/statistics",
      {{"mode", mode},
       {"modes",
        tabs_view(request, "mode", alternatives_of(ranked_modes(call.site, choices)), mode)},
       {"players",
        tabs_view(request, "bots", {{"", "Humans"}, {"true", "Bots"}}, is_for_bots ? "true" : "")},
       {"has_games", statistics.all.games > 0},
       {"has_deaths", statistics.all.deaths > 0},
       {"all_games", grouped(statistics.all.games)},
       {"all_wins", grouped(statistics.all.wins)},
       {"all_deaths", grouped(statistics.all.deaths)},
       {"win_rate", percentage(statistics.all.wins, statistics.all.games)},
       {"killers", tally_table("Killer", "Deaths", "Share", killers)},
       {"rarer_count", rarer.empty() ? "" : counted(std::ssize(rarer), "rarer killer")},
       {"rarer", tally_table("Killer", "Deaths", "Share", rarer)},
       {"places", tally_table("Place", "Deaths", "Share", rows.places())},
       {"depths", tally_table("Deepest", "Deaths", "Reached", rows.depths())},
       {"backgrounds", tally_table("Background", "Games", "Won",
                                   rows.characters(statistics.backgrounds, "background"))},
       {"peoples",
        tally_table("People", "Games", "Won", rows.characters(statistics.peoples, "people"))}});
}

}  // namespace gloam::web
