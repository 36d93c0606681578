#include "sql/store/boards/statistics.hpp"

namespace gloam::sql {
namespace {

std::vector<PlaceKiller> place_killers_of(Connection& database, const std::string& mode,
                                          bool is_for_bots) {
  std::vector<PlaceKiller> place_killers;
  for (const Row& row : database.run(R"(
    select name, killer, deaths
    from (select name, killer, sum(deaths)::bigint as deaths,
                 sum(sum(deaths)) over (partition by name) as in_place,
                 row_number() over (partition by name order by sum(deaths) desc, killer) as nth
          from tallies where facet = 'haunt' and by_bot = $2 and $1 in ('', mode) and deaths > 0
          group by name, killer) haunts
    where nth <= 3 order by in_place desc, name, nth)",
                                     {mode, is_for_bots})) {
    place_killers.push_back({row.text("name"), row.text("killer"), row.number("deaths")});
  }
  return place_killers;
}

}  // namespace

Statistics statistics_of(Connection& database, const std::string& mode, bool is_for_bots) {
  Statistics statistics{.place_killers = place_killers_of(database, mode, is_for_bots)};
  std::vector<GroupTotals> modes;
  const std::map<std::string, std::vector<GroupTotals>*> lists{
      {"killer", &statistics.killers}, {"place", &statistics.places},
      {"depth", &statistics.depths},   {"background", &statistics.backgrounds},
      {"people", &statistics.peoples}, {"mode", &modes}};
  for (const Row& row : database.run(R"(
    select facet, name, sum(games) as games, sum(wins) as wins, sum(deaths) as deaths from tallies
    where facet in ('killer', 'place', 'depth', 'background', 'people', 'mode')
      and by_bot = $2 and $1 in ('', mode) and games > 0
    group by facet, name
    order by case when facet = 'depth' then name::bigint
                  when facet in ('killer', 'place') then -sum(deaths)
                  else -sum(games) end, name)",
                                     {mode, is_for_bots})) {
    lists.at(row.text("facet"))
        ->push_back(
            {row.text("name"), row.number("games"), row.number("wins"), row.number("deaths")});
  }
  for (const GroupTotals& tally : modes) {
    statistics.all.games += tally.games;
    statistics.all.wins += tally.wins;
    statistics.all.deaths += tally.deaths;
  }
  return statistics;
}

Profile profile_of(Connection& database, const Account& account) {
  Profile profile;
  for (const Row& row : database.run(R"(
    select floor(extract(epoch from a.created_at))::bigint as joined_at, t.*,
           best.id as best_game, best.score as best_score,
           (select max(length) from streaks where account_id = a.id and mode = t.mode)
             as longest_streak,
           (select length * is_running(s)::integer from streaks s
            where account_id = a.id and mode = t.mode order by last_game desc limit 1)
             as running_streak
    from accounts a
    left join player_tallies t on t.account_id = a.id and t.games > 0
    left join lateral (
      select * from best_game_of(a.id, t.mode)) best on true
    where a.id = $1 order by t.games desc, t.mode)",
                                     {account.id})) {
    profile.joined_at = row.number("joined_at");
    if (row.number("games") > 0) {
      profile.modes.push_back({.mode = row.text("mode"),
                               .games = row.number("games"),
                               .wins = row.number("wins"),
                               .deaths = row.number("deaths"),
                               .given_up = row.number("given_up"),
                               .best_score = row.number("best_score"),
                               .best_game = row.number("best_game"),
                               .turns = row.number("turns"),
                               .play_seconds = row.number("play_seconds"),
                               .longest_streak = row.number("longest_streak"),
                               .running_streak = row.number("running_streak")});
    }
  }
  return profile;
}

}  // namespace gloam::sql
