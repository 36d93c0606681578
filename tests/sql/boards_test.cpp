#include <catch2/catch.hpp>

#include <future>
#include <set>

#include "sql/store/boards/statistics.hpp"
#include "sql/store/games/verdicts.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

bool is_on_boards(const GameSummary& game) { return game.ranked && game.verdict == "verified"; }

bool is_verified_win(const GameSummary& game) {
  return is_on_boards(game) && game.facts.text("outcome") == "won";
}

bool is_of_kind(const GameSummary& game, const BoardFilter& filter) {
  const auto is = [](const std::string& wanted, std::string_view value) {
    return wanted.empty() || wanted == value;
  };
  return game.by_bot == filter.is_for_bots && is(filter.mode, game.mode) &&
         is(filter.background, game.facts.text("background")) &&
         is(filter.people, game.facts.text("people")) &&
         (is(filter.ruleset, game.ruleset) || filter.ruleset == game.version);
}

bool is_in_period(const GameSummary& game, const BoardFilter& filter) {
  return game.ended_at >= filter.since && (filter.until == 0 || game.ended_at < filter.until);
}

GameList plain_board(GameList games, Ranking ranking, const BoardFilter& filter) {
  std::erase_if(games, [&](const GameSummary& game) {
    return !(ranking == Ranking::score ? is_on_boards(game) : is_verified_win(game)) ||
           !is_of_kind(game, filter) || !is_in_period(game, filter);
  });
  std::ranges::stable_sort(games, {}, [&](const GameSummary& game) {
    if (ranking == Ranking::score) {
      return -game.facts.number("score");
    }
    return ranking == Ranking::turns ? game.facts.number("turns") : game.play_seconds;
  });
  return games;
}

/// The negated length, the last game, the first, and whether it runs.
using StreakFacts = std::tuple<std::int64_t, std::int64_t, std::int64_t, bool>;

std::vector<StreakFacts> plain_streaks(const GameList& games, const BoardFilter& filter) {
  std::vector<StreakFacts> streaks;
  const auto close = [&](const GameList& run, bool is_running) {
    if (run.size() > 1 && is_in_period(run.back(), filter) &&
        std::ranges::all_of(run, [&](const auto& game) { return is_of_kind(game, filter); })) {
      streaks.emplace_back(-std::ssize(run), run.back().id, run.front().id, is_running);
    }
  };
  std::map<std::string, GameList> runs;
  for (const GameSummary& game : games) {
    GameList& run = runs[game.player + ' ' + game.mode];
    if (is_verified_win(game)) {
      run.push_back(game);
    } else if (game.ranked) {
      close(std::exchange(run, {}), false);
    }
  }
  for (const auto& [whose, run] : runs) {
    close(run, true);
  }
  std::ranges::sort(streaks);
  return streaks;
}

void check_board(History& history, const GameList& games, const BoardFilter& filter, int most) {
  CAPTURE(filter.mode, filter.background, filter.people, filter.ruleset, filter.since, filter.until,
          filter.is_for_bots, most);
  for (const Ranking ranking : {Ranking::score, Ranking::turns, Ranking::time}) {
    const GameList board = all_pages(most, [&](const Slice& slice) {
      return leaderboard(history.browser, ranking, filter, slice);
    });
    REQUIRE(ids_of(board) == ids_of(plain_board(games, ranking, filter)));
  }
  std::vector<StreakFacts> streaks;
  for (const Streak& streak : all_pages(most, [&](const Slice& slice) {
         return longest_streaks(history.browser, filter, slice);
       })) {
    streaks.emplace_back(-streak.length, streak.last_game, streak.first_game, streak.is_running);
  }
  REQUIRE(streaks == plain_streaks(games, filter));
}

using Counts = std::map<std::string, std::array<std::int64_t, 3>>;

void check_statistics(History& history, const GameList& games, const BoardFilter& filter) {
  const Statistics statistics = statistics_of(history.browser, filter.mode, filter.is_for_bots);
  const GameList counted = plain_board(games, Ranking::score, filter);
  CHECK(statistics.all.games == std::ssize(counted));
  for (const auto& [field, tallies] : {std::pair{"killer", statistics.killers},
                                       {"place", statistics.places},
                                       {"depth", statistics.depths},
                                       {"background", statistics.backgrounds},
                                       {"people", statistics.peoples}}) {
    Counts expected;
    for (const GameSummary& game : counted) {
      auto& [all, wins, deaths] = expected[std::string(game.facts.text(field))];
      ++all;
      wins += game.facts.text("outcome") == "won" ? 1 : 0;
      deaths += game.facts.text("outcome") == "died" ? 1 : 0;
    }
    expected.erase("");
    Counts found;
    for (const GroupTotals& tally : tallies) {
      found[tally.name] = {tally.games, tally.wins, tally.deaths};
    }
    CHECK(found == expected);
  }
}

void check_profile(History& history, const GameList& games, const std::string& player) {
  const Profile profile = profile_of(history.browser, history.account(player));
  CHECK(profile.modes.size() == 2);
  for (const ModeRecord& found : profile.modes) {
    ModeRecord plain{.best_score = -1};
    for (const GameSummary& game : games) {
      if (game.player != player || game.mode != found.mode || !game.ranked) {
        continue;
      }
      ++plain.games;
      plain.running_streak = is_verified_win(game) ? plain.running_streak + 1 : 0;
      plain.longest_streak = std::max(plain.longest_streak, plain.running_streak);
      if (is_on_boards(game)) {
        const auto outcome = game.facts.text("outcome");
        ++(outcome == "won" ? plain.wins : outcome == "died" ? plain.deaths : plain.given_up);
        plain.turns += game.facts.number("turns");
        plain.play_seconds += game.play_seconds;
        if (game.facts.number("score") > plain.best_score) {
          plain.best_score = game.facts.number("score");
          plain.best_game = game.id;
        }
      }
    }
    const auto numbers = [](const ModeRecord& record) {
      return std::vector{record.games,         record.wins,         record.deaths,
                         record.given_up,      record.best_score,   record.best_game,
                         record.turns,         record.play_seconds, record.longest_streak,
                         record.running_streak};
    };
    CHECK(numbers(found) == numbers(plain));
  }
}

/// Every ended game must have a verdict.
void check_everything(History& history, int random_filters) {
  const GameList games = history.all_games();
  REQUIRE_FALSE(plain_streaks(games, {}).empty());
  for (const bool is_for_bots : {false, true}) {
    check_board(history, games, {.is_for_bots = is_for_bots}, 50);
    check_statistics(history, games, {.is_for_bots = is_for_bots});
    check_statistics(history, games, {.mode = "sprint", .is_for_bots = is_for_bots});
  }
  for (const char* const player : {"ada", "bob", "cy"}) {
    check_profile(history, games, player);
  }
  for (int index = 0; index < random_filters; ++index) {
    const std::int64_t since = history.one_of({0, 0, 100'000, 600'000});
    const std::int64_t span = history.one_of({0, 0, 30'000, 700'000});
    check_board(history, games,
                {.mode = history.one_of({"", "sprint", "descent"}),
                 .background = history.one_of({"", "", "Poacher", "Smith"}),
                 .people = history.one_of({"", "", "", "Delver", "Fenfolk"}),
                 .ruleset = history.one_of({"", "", "", "1", "1a", "2a", "3"}),
                 .since = since,
                 .until = span == 0 ? 0 : since + span},
                history.one_of({1, 3, 20}));
  }
}

}  // namespace

TEST_CASE_METHOD(History,
                 "boards and statistics follow verdicts in any order and when they change") {
  std::vector<std::int64_t> ids = end_random_games(400);
  std::ranges::shuffle(ids, random);
  for (const std::int64_t id : ids) {
    record_verdict(database, id, random() % 10 != 0 ? "verified" : "rejected", "");
  }
  check_everything(*this, 40);

  set_bot("bob", true);
  for (const std::int64_t id : std::span(ids).first(100)) {
    record_verdict(database, id, random() % 2 != 0 ? "verified" : "rejected", "again");
  }
  check_everything(*this, 5);
  set_bot("bob", false);
  check_everything(*this, 5);
}

TEST_CASE_METHOD(History, "several verifiers and a moderator can work at once") {
  end_random_games(200);
  const auto verify = [&] {
    Connection verifier(cluster.url(), "set synchronous_commit = off");
    while (true) {
      Transaction transaction(verifier);
      const auto job = lock_next_job(verifier);
      if (!job) {
        return;
      }
      record_verdict(verifier, job->game_id, job->game_id % 11 != 0 ? "verified" : "rejected", "");
      transaction.commit();
    }
  };
  std::array verifiers{std::async(std::launch::async, verify),
                       std::async(std::launch::async, verify),
                       std::async(std::launch::async, verify)};
  for (int flips = 1; flips <= 41; ++flips) {
    set_bot("bob", flips % 2 == 1);
  }
  for (auto& verifier : verifiers) {
    verifier.get();
  }
  check_everything(*this, 5);
}

TEST_CASE_METHOD(History, "a streak does not reach across a game that has no verdict") {
  const protocol::Fields win{{"outcome", "won"}};
  play("ada", win);
  const std::int64_t unjudged = end(begin("ada"), {win, ""});
  const std::int64_t last = play("ada", win);
  begin("ada");
  CHECK(longest_streaks(browser, {}, {}).items.empty());

  record_verdict(database, unjudged, "verified", "");
  const Streak streak = longest_streaks(browser, {}, {}).items.at(0);
  CHECK(streak.player == "ada");
  CHECK(streak.mode == "sprint");
  CHECK(streak.length == 3);
  CHECK(streak.ended_at == find_game(database, last).value().ended_at);
  CHECK(streak.is_running);
}

TEST_CASE_METHOD(History, "the worst killers and the latest deaths come first") {
  std::vector<std::int64_t> latest;
  for (const char* const killer : {"ogre", "bat", "rat", "rat", "widow", "widow", "widow"}) {
    const protocol::Fields death{{"outcome", "died"},
                                 {"killer", killer},
                                 {"place", "the Web"},
                                 {"depth", killer == std::string("rat") ? "2" : "10"}};
    latest.insert(latest.begin(), play("ada", death));
  }
  const Statistics statistics = statistics_of(browser, "", false);
  CHECK(statistics.killers.at(0).name == "widow");
  CHECK(statistics.depths.at(0).name == "2");
  REQUIRE(statistics.place_killers.size() == 3);
  CHECK(statistics.place_killers[0].deaths == 3);
  CHECK(statistics.place_killers[1].killer == "rat");

  record_verdict(database, latest.back(), "rejected", "");
  latest.pop_back();
  CHECK(board_choices(browser).killers == std::vector<std::string>{"bat", "rat", "widow"});
  CHECK(ids_of(latest_with_outcome(browser, "died", 10)) == latest);
  CHECK(latest_with_outcome(browser, "won", 10).empty());
  set_bot("ada", true);
  CHECK(latest_with_outcome(browser, "died", 10).empty());
}

TEST_CASE_METHOD(History, "a record counts games that have no verdict yet") {
  play("ada", {{"outcome", "won"}, {"score", "7"}});
  end(begin("ada"), {{{"outcome", "quit"}, {"score", "9"}}, ""});
  begin("ada");
  const PlayerRecord record = record_of(database, account("ada"));
  CHECK(std::vector{record.started, record.won, record.died, record.given_up, record.best_score} ==
        std::vector<std::int64_t>{3, 1, 0, 1, 7});
}

TEST_CASE_METHOD(History, "real time runs to the last key that the game took") {
  const protocol::Log log{{protocol::EventKind::key, 150, 'a'},
                          {protocol::EventKind::detach, 200},
                          {protocol::EventKind::key, 60, 'b'},
                          {protocol::EventKind::key, 9000, 'c'}};
  const Lease lease = take_lease(database, begin("ada"), 1).value().lease;
  append_events(database, {{{lease, 0, 4, protocol::encode_events(log)}}});
  end_game(database, lease, {{{"keys", "2"}}, ""});
  CHECK(find_game(database, lease.game_id).value().play_seconds == 4);
}

}  // namespace gloam::sql
