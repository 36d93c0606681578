#include "web-scoreboard/frame/controls.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/frame/list_queries.hpp"
#include "web-scoreboard/frame/wording.hpp"
#include "web-scoreboard/pages/pages.hpp"

namespace gloam::web {
namespace {

Views suggestion_views(const std::vector<std::string>& values) {
  Views suggestions;
  for (const std::string& value : values) {
    suggestions.push_back({{"value", value}});
  }
  return suggestions;
}

}  // namespace

Response search_page(const Call& call) {
  const Query& query = call.request.query;
  query.allow_only(
      {"q", "player", "killer", "place", "outcome", "mode", "state", "cursor", "limit"});
  auto [filter, slice] = game_query(query);
  const sql::BoardChoices choices = sql::board_choices(call.database);
  const std::vector<std::string> modes = known_modes(call.site, choices);
  filter.mode = asked_mode(query, modes);

  const auto found = sql::search_games(call.database, filter, slice);
  const Alternatives outcomes{
      {"", "Any"}, {"won", "Won"}, {"died", "Died"}, {"quit", "Gave up"}, {"ended", "Cut short"}};
  const bool is_narrowed = !(filter.text + filter.player + filter.killer + filter.place +
                             filter.outcome + filter.mode + filter.state)
                                .empty();
  const Frame frame{
      .title = "Games",
      .description =
          "Search every game by player, killer, place, outcome and the words of its dump.",
      .section = "games",
      .styles = {"styles/records.css"}};
  return page(
      call, frame, "pages/search",
      {{"words", filter.text},
       {"player", filter.player},
       {"killer", filter.killer},
       {"place", filter.place},
       {"killers", suggestion_views(choices.killers)},
       {"places", suggestion_views(choices.places)},
       {"selects", Views{select_view("outcome", "Outcome", outcomes, filter.outcome),
                         select_view("mode", "Mode", alternatives_of(modes, "Any"), filter.mode)}},
       {"games", game_views(found.items)},
       {"has_games", !found.items.empty()},
       {"is_narrowed", is_narrowed},
       {"is_continued", slice.after.has_value()},
       {"goes_on", found.next.has_value()},
       {"pager", pager_view(call.request, slice, found.next)}});
}

}  // namespace gloam::web
