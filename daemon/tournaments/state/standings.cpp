#include "daemon/tournaments/state/standings.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/state/trophies.hpp"

namespace gloam::daemon {
namespace {

/// The figures of a game that counts, or the sums for several.
struct GameFigures {
  std::vector<std::int64_t> games;
  std::int64_t score = 0;
  std::int64_t turns = 0;
  std::int64_t seconds = 0;
  std::int64_t wins = 0;
  std::int64_t last_result = 0;
  /// The score, or the field that the rules use in its place.
  std::int64_t points = 0;
  /// What counts only once, such as a trophy or a role, with its worth.
  std::map<std::string, std::int64_t> marks;

  void add(const GameFigures& other) {
    games.insert(games.end(), other.games.begin(), other.games.end());
    score += other.score;
    turns += other.turns;
    seconds += other.seconds;
    wins += other.wins;
    points += other.points;
    marks.insert(other.marks.begin(), other.marks.end());
    last_result = std::max(last_result, other.last_result);
  }
};

bool counts_marks(Scoring scoring) {
  return scoring == Scoring::most_different || scoring == Scoring::trophy_points;
}

/// Returns nothing if the result lacks one of the fields.
std::optional<std::string> mark_of(const Rules& rules, const Attempt& attempt,
                                   const VerifiedGame& game) {
  std::string mark;
  for (const std::string& field : rules.score_by) {
    const std::string value = field == "mode" ? attempt.mode : game.result.text(field);
    if (value.empty()) {
      return std::nullopt;
    }
    // NetHack adds what the player was doing, which is not another way to die.
    mark += folded(value.substr(0, field == "cause" ? value.find(", while ") : std::string::npos)) +
            '\n';
  }
  return mark;
}

GameFigures figures_of(const Rules& rules, const Attempt& attempt, const VerifiedGame& game) {
  // An engine is not trusted. The largest clan's sum of these is still exact in JavaScript.
  const auto bounded = [](std::int64_t value) {
    return std::clamp<std::int64_t>(value, 0, 100'000'000'000);
  };
  GameFigures figures{
      .games = {attempt.game_id},
      .score = bounded(game.result.number("score")),
      .turns = bounded(game.result.number("turns")),
      .seconds = bounded(game.play_seconds),
      .wins = game.result.text("outcome") == "won" ? 1 : 0,
      .last_result = attempt.result_index,
      .points =
          bounded(game.result.number(rules.score_by.empty() ? "score" : rules.score_by.front()))};
  if (const auto mark =
          rules.scoring == Scoring::most_different ? mark_of(rules, attempt, game) : std::nullopt) {
    figures.marks[*mark] = 1;
  }
  return figures;
}

/// Keys are compared element by element, and less is better.
using RankKey = std::vector<std::int64_t>;

std::int64_t value_under(Scoring scoring, const GameFigures& counted) {
  if (scoring == Scoring::fewest_turns) {
    return counted.turns;
  }
  if (counts_marks(scoring)) {
    return std::accumulate(counted.marks.begin(), counted.marks.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& mark) { return sum + mark.second; });
  }
  return scoring == Scoring::streak || scoring == Scoring::most_wins ? counted.wins
                                                                     : counted.points;
}

RankKey rank_key_of(const Rules& rules, const GameFigures& counted, const Placing& placing) {
  const std::int64_t value = value_under(rules.scoring, counted);
  // These are in the order of TieBreak.
  const std::array measures{-counted.score, counted.turns, counted.seconds,
                            -placing.wins,  placing.games, counted.last_result};
  RankKey rank_key{rules.scoring == Scoring::fewest_turns ? value : -value};
  for (const TieBreak tie_break : rules.tie_breaks) {
    rank_key.push_back(measures[static_cast<std::size_t>(tie_break)]);
  }
  return rank_key;
}

/// Adds up the games that raise the value.
GameFigures all_that_add(Scoring scoring, const std::vector<GameFigures>& played) {
  GameFigures sum;
  for (const GameFigures& game : played) {
    const auto is_new = [&](const auto& mark) { return !sum.marks.contains(mark.first); };
    if (counts_marks(scoring) ? std::ranges::any_of(game.marks, is_new) : game.wins != 0) {
      sum.add(game);
    }
  }
  return sum;
}

/// `played` is in order, with empty figures for each game that does not count.
GameFigures best_of(const Rules& rules, const std::vector<GameFigures>& played) {
  if (counts_marks(rules.scoring) || rules.scoring == Scoring::most_wins) {
    return all_that_add(rules.scoring, played);
  }
  const bool needs_win = rules.scoring == Scoring::fewest_turns || rules.scoring == Scoring::streak;
  std::vector<GameFigures> candidates;
  bool is_on_streak = false;
  for (const GameFigures& game : played) {
    if (is_on_streak && game.wins != 0) {
      candidates.back().add(game);
    } else if (needs_win ? game.wins != 0 : !game.games.empty()) {
      candidates.push_back(game);
    }
    is_on_streak = rules.scoring == Scoring::streak && game.wins != 0;
  }
  std::ranges::stable_sort(candidates, {},
                           [&](const GameFigures& each) { return rank_key_of(rules, each, {}); });
  const auto most =
      static_cast<std::size_t>(rules.scoring == Scoring::sum_of_best ? rules.counted_games : 1);
  GameFigures best;
  for (std::size_t index = 0; index < std::min(most, candidates.size()); ++index) {
    best.add(candidates[index]);
  }
  return best;
}

template <typename Row>
struct Contender {
  Row row;
  /// Empty if the row is unranked.
  RankKey rank_key;
  bool is_disqualified = false;
};

/// Tied rows keep their order, and share a rank.
template <typename Row>
std::vector<Row> in_rank_order(std::vector<Contender<Row>> contenders) {
  std::ranges::stable_sort(contenders, {}, [](const Contender<Row>& each) {
    return std::tuple<bool, bool, const RankKey&>(each.is_disqualified, each.rank_key.empty(),
                                                  each.rank_key);
  });
  std::vector<Row> rows;
  rows.reserve(contenders.size());
  for (std::size_t index = 0; index < contenders.size(); ++index) {
    Contender<Row>& each = contenders[index];
    if (!each.rank_key.empty()) {
      each.row.rank = index > 0 && each.rank_key == contenders[index - 1].rank_key
                          ? rows.back().rank
                          : std::ssize(rows) + 1;
    }
    rows.push_back(std::move(each.row));
  }
  return rows;
}

Contender<Placing> contender_for(const Rules& rules, const Entrant& entrant,
                                 const std::vector<GameFigures>& played) {
  Placing placing{.player = entrant.name,
                  .clan = entrant.clan,
                  .games = std::ssize(played),
                  .disqualification = entrant.disqualification};
  for (const GameFigures& game : played) {
    placing.wins += game.wins;
  }
  const GameFigures best = best_of(rules, played);
  placing.value = value_under(rules.scoring, best);
  placing.counted_games = best.games;
  return {.row = placing,
          .rank_key = best.games.empty() ? RankKey() : rank_key_of(rules, best, placing),
          .is_disqualified = !entrant.disqualification.empty()};
}

std::vector<ClanPlacing> clan_placings(
    Scoring scoring, const std::vector<Placing>& players,
    const std::map<std::string, std::vector<GameFigures>>& played) {
  std::map<std::string, GameFigures> together;
  std::map<std::string, Contender<ClanPlacing>> clans;
  for (const Placing& player : players) {
    if (player.clan.empty() || !player.disqualification.empty()) {
      continue;
    }
    Contender<ClanPlacing>& clan = clans[lower_case(player.clan)];
    clan.row.clan = player.clan;
    clan.row.members.push_back(player.player);
    if (player.rank != 0 && counts_marks(scoring)) {
      GameFigures& sum = together[lower_case(player.clan)];
      sum.add(all_that_add(scoring, played.at(lower_case(player.player))));
      clan.row.value = value_under(scoring, sum);
      clan.rank_key = {-clan.row.value};
    } else if (player.rank != 0) {
      // A sum of turns would reward a clan for members who never won.
      const bool counts_winners = scoring == Scoring::fewest_turns;
      clan.row.value += counts_winners ? 1 : player.value;
      const std::int64_t turns = clan.rank_key.empty() ? 0 : clan.rank_key.back();
      clan.rank_key = {-clan.row.value, counts_winners ? turns + player.value : 0};
    }
  }
  std::vector<Contender<ClanPlacing>> contenders;
  contenders.reserve(clans.size());
  for (auto& [name, clan] : clans) {
    contenders.push_back(std::move(clan));
  }
  return in_rank_order(std::move(contenders));
}

/// Returns the attempts in the order of their results, with the unfinished ones last.
std::vector<const Attempt*> attempts_in_order(const TournamentState& state) {
  std::vector<const Attempt*> attempts;
  attempts.reserve(state.attempts().size());
  for (const auto& [game_id, attempt] : state.attempts()) {
    attempts.push_back(&attempt);
  }
  std::ranges::stable_sort(attempts, {}, [](const Attempt* each) {
    return std::pair(each->result_index == 0, each->result_index);
  });
  return attempts;
}

}  // namespace

Standings compute_standings(const TournamentState& state,
                            const std::map<std::int64_t, VerifiedGame>& games) {
  const Rules& rules = state.rules();
  const std::vector<const Attempt*> attempts = attempts_in_order(state);
  std::vector<CountedGame> sound_games;
  std::map<std::int64_t, GameFigures> figures;
  for (const Attempt* const attempt : attempts) {
    const auto verified = games.find(attempt->game_id);
    if (verified != games.end() && attempt->result_index != 0 && !attempt->has_void &&
        !attempt->is_rejected && !attempt->is_struck &&
        state.entrants().at(lower_case(attempt->player)).disqualification.empty()) {
      sound_games.push_back({.attempt = attempt, .verified = &verified->second});
      if (does_deed(sound_games.back(), rules.counting)) {
        figures[attempt->game_id] = figures_of(rules, *attempt, verified->second);
      }
    }
  }
  std::vector<TrophyHolder> holders = award_trophies(rules.trophies, sound_games);
  for (const TrophyHolder& holder : holders) {
    const std::int64_t points =
        std::ranges::find(rules.trophies, holder.trophy, &Trophy::name)->points;
    if (rules.scoring == Scoring::trophy_points && points > 0) {
      figures[holder.game_id].marks[holder.trophy] = points;
    }
  }
  std::map<std::string, std::vector<GameFigures>> played;
  for (const Attempt* const attempt : attempts) {
    played[lower_case(attempt->player)].push_back(std::move(figures[attempt->game_id]));
  }

  std::vector<Contender<Placing>> contenders;
  contenders.reserve(state.entrants().size());
  for (const auto& [player, entrant] : state.entrants()) {
    contenders.push_back(contender_for(rules, entrant, played[player]));
  }

  // These are in the order of Scoring.
  constexpr std::array units{"points", "points", "turns", "wins in a row",
                             "wins",   "points", "points"};
  constexpr std::array clan_units{"points", "points", "winners", "wins",
                                  "wins",   "points", "points"};
  const auto scoring = static_cast<std::size_t>(rules.scoring);
  Standings standings{.unit = units[scoring],
                      .clan_unit = clan_units[scoring],
                      .players = in_rank_order(std::move(contenders))};
  standings.clans = clan_placings(rules.scoring, standings.players, played);
  if (!rules.shares_seed || state.is_revealed()) {
    standings.trophies = std::move(holders);
  }
  return standings;
}

}  // namespace gloam::daemon
