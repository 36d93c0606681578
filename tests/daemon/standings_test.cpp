#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <numeric>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "tests/daemon/scripted_tournament.hpp"

namespace gloam::daemon {
namespace {

/// Rank, name and value, as "1 ada 30, 2 bob 20".
template <typename Row>
std::string ranks_in_brief(const std::vector<Row>& rows, std::string Row::*name) {
  std::vector<std::string> parts(rows.size());
  std::ranges::transform(rows, parts.begin(), [&](const Row& row) {
    return fmt::format("{} {} {}", row.rank, row.*name, row.value);
  });
  return joined(parts, ", ");
}

std::string players_in_brief(const ScriptedTournament& cup) {
  return ranks_in_brief(cup.standings().players, &Placing::player);
}
std::string clans_in_brief(const ScriptedTournament& cup) {
  return ranks_in_brief(cup.standings().clans, &ClanPlacing::clan);
}

ScriptedTournament clan_season(const std::string& scoring) {
  ScriptedTournament cup(scoring + "\n[clans]\nsize = 2");
  cup.tell("join", {{"player", "ada"}, {"clan", "Moles"}});
  cup.tell("join", {{"player", "bob"}, {"clan", "Bats"}});
  cup.tell("join", {{"player", "cat"}, {"clan", "bats"}});
  cup.tell("join", {{"player", "dan"}, {"clan", "Owls"}});
  cup.play("ada", "won", 50, 900);
  cup.play("bob", "won", 40, 700);
  cup.play("ada", "died", 5, 10);
  cup.play("bob", "won", 30, 800);
  cup.play("ada", "won", 10, 600);
  cup.play("cat", "died", 50, 20);
  return cup;
}

}  // namespace

TEST_CASE("each scoring ranks players and clans") {
  const ScriptedTournament best = clan_season("scoring = best game");
  CHECK(players_in_brief(best) == "1 ada 50, 1 cat 50, 3 bob 40, 0 dan 0");
  CHECK(clans_in_brief(best) == "1 Bats 90, 2 Moles 50, 0 Owls 0");
  const ScriptedTournament sum = clan_season("counted_games = 2");
  CHECK(players_in_brief(sum) == "1 bob 70, 2 ada 60, 3 cat 50, 0 dan 0");
  CHECK(sum.standings().players[1] == Placing{.rank = 2,
                                              .player = "ada",
                                              .clan = "Moles",
                                              .value = 60,
                                              .games = 3,
                                              .wins = 2,
                                              .counted_games = {1, 5}});
  const ScriptedTournament fewest = clan_season("scoring = fewest turns");
  CHECK(players_in_brief(fewest) == "1 ada 600, 2 bob 700, 0 cat 0, 0 dan 0");
  CHECK(clans_in_brief(fewest) == "1 Moles 1, 2 Bats 1, 0 Owls 0");
  CHECK(fewest.standings().unit == "turns");
  const ScriptedTournament streak = clan_season("scoring = streak");
  CHECK(players_in_brief(streak) == "1 bob 2, 2 ada 1, 0 cat 0, 0 dan 0");
  CHECK(clans_in_brief(streak) == "1 Bats 2, 2 Moles 1, 0 Owls 0");
}

TEST_CASE("tie-breaks are tried in order") {
  for (const auto& [tie_breaks, expected] : std::vector<std::pair<std::string, std::string>>{
           {"[]", "1 ada 1, 1 bob 1, 1 cat 1"},
           {"score", "1 bob 1, 1 cat 1, 3 ada 1"},
           {"turns", "1 ada 1, 2 cat 1, 3 bob 1"},
           {"real time", "1 bob 1, 2 ada 1, 3 cat 1"},
           {"wins", "1 cat 1, 2 ada 1, 2 bob 1"},
           {"fewer games", "1 bob 1, 2 ada 1, 3 cat 1"},
           {"earlier", "1 cat 1, 2 bob 1, 3 ada 1"},
           {"score, turns", "1 cat 1, 2 bob 1, 3 ada 1"}}) {
    ScriptedTournament cup("scoring = streak\ntie_breaks = " + tie_breaks);
    cup.play("cat", "won", 1, 999).play_seconds = 99;
    cup.play("cat");
    cup.play("cat", "won", 20, 200).play_seconds = 30;
    cup.play("bob", "won", 20, 300).play_seconds = 10;
    cup.play("ada", "won", 10, 100).play_seconds = 20;
    cup.play("ada");
    INFO(tie_breaks);
    CHECK(players_in_brief(cup) == expected);
  }
}

TEST_CASE("a voided or rejected or unverified game counts for nothing and breaks a streak") {
  const std::string fault = GENERATE("void", "verdict", "unverified");
  ScriptedTournament cup("scoring = streak\n[[trophy]]\nname = Quick\nmost_turns = 5");
  cup.play("ada", "won");
  protocol::Fields game = cup.game_fields(cup.start("ada"), "ada");
  game.set("verdict", "rejected");
  if (fault == "void") {
    cup.tell(fault, game);
  }
  cup.finish(2, "won", 0, 5);
  if (fault == "verdict") {
    cup.tell(fault, game);
  } else if (fault == "unverified") {
    cup.games.erase(2);
  }
  cup.play("ada", "won");
  CHECK(cup.standings().players ==
        std::vector<Placing>{
            {.rank = 1, .player = "ada", .value = 1, .games = 3, .wins = 2, .counted_games = {1}}});
  CHECK(cup.standings().trophies.empty());
}

TEST_CASE("a disqualified player comes last and adds nothing to a clan") {
  ScriptedTournament cup = clan_season("");
  cup.tell("disqualify", {{"player", "bob"}, {"reason", "a bot"}});
  CHECK(players_in_brief(cup) == "1 ada 50, 1 cat 50, 0 dan 0, 0 bob 0");
  CHECK(clans_in_brief(cup) == "1 Bats 50, 1 Moles 50, 0 Owls 0");
  CHECK(cup.standings().players.back().disqualification == "a bot");
}

TEST_CASE("trophies go to the first result and to rare deeds") {
  ScriptedTournament cup(
      "[[trophy]]\nname = First\noutcome = won\n[[trophy]]\nname = Rare\noutcome = "
      "won\nmost_holders = 2");
  const std::int64_t slow = cup.start("ada");
  cup.play("bob", "won");
  cup.play("bob", "won");
  cup.finish(slow, "won");
  using Holders = std::vector<TrophyHolder>;
  CHECK(cup.standings().trophies ==
        Holders{{"First", "bob", 2}, {"Rare", "bob", 2}, {"Rare", "ada", 1}});
  cup.play("cat", "won");
  CHECK(cup.standings().trophies == Holders{{"First", "bob", 2}});
  cup.tell("disqualify", {{"player", "bob"}, {"reason", "a bot"}});
  CHECK(cup.standings().trophies ==
        Holders{{"First", "ada", 1}, {"Rare", "ada", 1}, {"Rare", "cat", 4}});
}

TEST_CASE("a deed needs all its conditions") {
  const auto is_awarded = [](const std::string& deed) {
    ScriptedTournament cup("[[trophy]]\nname = A\n" + deed);
    VerifiedGame& game = cup.play("ada", "won", 1, 500);
    game.result.set("background", "Hedge mage");
    game.result.set("people", "Delver");
    game.result.set("depth", 5);
    game.milestones = {{.kind = "unique", .text = "slew the Keeper"},
                       {.kind = "depth", .text = "reached the Web"}};
    return !cup.standings().trophies.empty();
  };
  CHECK(
      is_awarded("outcome = won\nbackground = hedge-mage\npeople = DELVER\nleast_depth = "
                 "5\nmost_turns = 500\nmilestone = unique\ntext = keeper"));
  CHECK(is_awarded("text = web"));
  for (const char* const deed :
       {"outcome = died", "background = Poacher", "people = Fenfolk", "least_depth = 6",
        "most_turns = 499", "milestone = vault", "milestone = unique\ntext = web"}) {
    INFO(deed);
    CHECK_FALSE(is_awarded(deed));
  }
}

TEST_CASE("trophies are hidden while a shared seed is secret") {
  ScriptedTournament cup("shared_seed = true\n[[trophy]]\nname = A\noutcome = won");
  cup.play("ada", "won");
  cup.tell("close");
  CHECK(cup.standings().trophies.empty());
  cup.tell("reveal", {{"secret", protocol::to_hex(ScriptedTournament::secret)}});
  CHECK(cup.standings().trophies.size() == 1);
}

TEST_CASE("an engine's wildest scores do not overflow the standings") {
  ScriptedTournament cup("counted_games = 2\ntie_breaks = score, turns");
  for (int game = 0; game < 2; ++game) {
    cup.play("ada", "won", INT64_MAX, INT64_MAX);
    cup.play("bob", "won", INT64_MIN, INT64_MIN);
  }
  CHECK(players_in_brief(cup) == "1 ada 200000000000, 2 bob 0");
}

TEST_CASE("the standings have one spelling in JSON") {
  const Standings standings{"points",
                            "points",
                            {{1, "ada", "Moles", 5, 2, 1, {7}, ""}},
                            {{1, "Moles", 5, {"ada"}}},
                            {{"A", "ada", 7}}};
  // Published ledgers hold digests of these bytes.
  const std::string json =
      R"({"clan_unit":"points","clans":[{"clan":"Moles","members":["ada"],"rank":1,"value":5}],)"
      R"("players":[{"clan":"Moles","counted_games":[7],"disqualification":"","games":2,"player":"ada","rank":1,"value":5,"wins":1}],)"
      R"("trophies":[{"game_id":7,"player":"ada","trophy":"A"}],"unit":"points"})";
  CHECK(standings_json(standings) == json);
  CHECK(standings_from_json(json) == standings);
  for (const std::string& bad : {std::string(), std::string("{}"), std::string(100'000, '['),
                                 std::string(json).replace(json.find('5'), 1, "1e99"),
                                 std::string(json).insert(json.find("ada"), "\\u001b")}) {
    CHECK_THROWS_AS(standings_from_json(bad), protocol::FormatError);
  }
}

TEST_CASE("the standings of any games") {
  rc::prop("rank each player by the sum of their best three",
           [](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& results) {
             ScriptedTournament cup("counted_games = 3");
             std::map<std::string, std::vector<std::int64_t>> scores;
             for (const auto& [number, score] : results) {
               const std::string player = fmt::format("p{}", number % 6);
               cup.play(player, "died", score % 8);
               scores[player].push_back(score % 8);
             }
             const Standings standings = cup.standings();
             RC_ASSERT(standings.players.size() == scores.size());
             RC_ASSERT(std::ranges::is_sorted(standings.players, {}, &Placing::rank));
             for (const Placing& placing : standings.players) {
               std::vector<std::int64_t>& own = scores[placing.player];
               std::ranges::sort(own, std::greater());
               own.resize(3);
               RC_ASSERT(placing.value == std::accumulate(own.begin(), own.end(), std::int64_t{0}));
               const auto ahead = std::ranges::count_if(
                   standings.players,
                   [&](const Placing& other) { return other.value > placing.value; });
               RC_ASSERT(placing.rank == ahead + 1);
             }
             RC_ASSERT(standings_from_json(standings_json(standings)) == standings);
           });
  rc::prop("find the longest streak", [](const std::vector<bool>& wins) {
    ScriptedTournament cup("scoring = streak");
    cup.tell("join", {{"player", "ada"}});
    std::int64_t run = 0;
    std::int64_t longest = 0;
    for (const bool has_won : wins) {
      cup.play("ada", has_won ? "won" : "quit");
      run = has_won ? run + 1 : 0;
      longest = std::max(longest, run);
    }
    RC_ASSERT(cup.standings().players.front().value == longest);
  });
}

TEST_CASE("scoring can count wins, different values, another field, or only some games") {
  CHECK(players_in_brief(clan_season("scoring = most wins")) ==
        "1 ada 2, 1 bob 2, 0 cat 0, 0 dan 0");
  CHECK(players_in_brief(clan_season("score_by = turns\n[counting]\noutcome = died")) ==
        "1 cat 20, 2 ada 10, 0 bob 0, 0 dan 0");
  const ScriptedTournament different = clan_season("scoring = most different\nscore_by = outcome");
  CHECK(players_in_brief(different) == "1 ada 2, 2 bob 1, 2 cat 1, 0 dan 0");
  CHECK(clans_in_brief(different) == "1 Bats 2, 1 Moles 2, 0 Owls 0");
}

TEST_CASE("a clan gets each trophy's points once") {
  const ScriptedTournament cup = clan_season(R"(scoring = trophy points
[[trophy]]
name = Forty
award = all
points = 3
least = { score = 40 }
[[trophy]]
name = First to die
points = 10
outcome = died)");
  CHECK(players_in_brief(cup) == "1 ada 13, 2 bob 3, 2 cat 3, 0 dan 0");
  CHECK(clans_in_brief(cup) == "1 Moles 13, 2 Bats 3, 0 Owls 0");
}

TEST_CASE("a deed needs each of its values among a field's, and survives being written") {
  ScriptedTournament cup(R"([[trophy]]
name = Pure
award = all
conducts = vegan, Atheist
cause = "newt, while"
fields = { killer = "giant newt", place = ["Mines"] })");
  const auto play = [&](const char* player, const char* conducts) {
    protocol::Fields& result = cup.play(player).result;
    result.set("conducts", conducts);
    result.set("cause", "killed by a Newt, while asleep");
    result.set("killer", "Giant Newt");
    result.set("place", "mines");
  };
  play("ada", "nonvegan,atheist");
  play("bob", "atheist,pacifist,vegan");
  CHECK(cup.standings().trophies == std::vector<TrophyHolder>{{"Pure", "bob", 2}});
}

}  // namespace gloam::daemon
