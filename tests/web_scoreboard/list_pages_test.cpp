#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/web_scoreboard/staged_site.hpp"

namespace gloam::test {

using Catch::Contains;
using ListedGames = std::vector<std::int64_t>;

TEST_CASE_METHOD(StagedSite, "the leaderboards rank and filter and page") {
  stage("ada", {{"outcome", "won"}, {"score", "900"}, {"turns", "3000"}});
  stage("ada", {{"outcome", "won"}, {"score", "700"}, {"turns", "2000"}, {"people", "Fenfolk"}});
  stage("bob", {{"score", "800"}, {"background", "Hedge mage"}});
  stage("bob", {{"score", "9999"}}, "arena");
  sql::Account machine = account("machine");
  machine.is_bot = true;
  sql::save_flags(database, machine);
  stage("machine", {{"score", "5000"}});
  database.run("update games set play_seconds = 100 * id");
  start();

  // The default mode has no games, so the next is shown.
  CHECK(listed("/scores") == ListedGames{1, 3, 2});
  CHECK(listed("/scores?mode=ARENA") == ListedGames{4});
  CHECK(listed("/scores?mode=descent").empty());
  CHECK(listed(link_called(page("/scores"), "Fewest turns")) == ListedGames{2, 1});
  CHECK(listed("/scores?by=time") == ListedGames{1, 2});
  CHECK_THAT(prose_of(page("/scores?by=streak")),
             Contains("1 ada unbroken from game 1 to game 2 2 "));
  CHECK(
      listed("/scores?by=score&mode=sprint&background=Hedge+mage&people=&ruleset=&period=&bots=") ==
      ListedGames{3});
  CHECK(listed("/scores?people=Fenfolk&ruleset=1.0&period=day") == ListedGames{2});
  CHECK_THAT(page("/scores?people=Fenfolk"), Contains("value=\"Fenfolk\" selected"));
  CHECK(listed("/scores?bots=true") == ListedGames{5});
  CHECK(listed("/scores?mode=sprint&background=hedge+MAGE") == ListedGames{3});
  CHECK(listed("/scores?ruleset=0.1").empty());
  CHECK_THAT(page("/scores?period=2001-02"), Contains("value=\"2001-02\" selected"));
  CHECK(listed(link_called(page("/scores?period=2001-02"), "Clear the filters")).size() == 3);

  const std::string next = link_called(page("/scores?limit=2"), "Next page");
  CHECK_THAT(next, Contains("mode=sprint"));
  CHECK(listed(next) == ListedGames{2});
  CHECK_THAT(prose_of(page(next)), Contains("When 3 ada") && !Contains("Next page"));
  CHECK(listed(link_called(page(next), "First page")) == ListedGames{1, 3});
  CHECK(listed(link_called(page(next), "Real time")) == ListedGames{1, 2});
}

TEST_CASE_METHOD(StagedSite, "the leaderboards open on the default mode once it has games") {
  stage("ada", {}, "sprint");
  stage("ada", {}, "descent");
  start();
  CHECK(listed("/scores") == ListedGames{2});
}

TEST_CASE_METHOD(StagedSite, "games are found by each field of the search") {
  stage("ada", {{"killer", "ogre"}, {"place", "Mines"}}, "sprint", "She wore a red cloak.");
  stage("bob", {{"killer", "ogre"}}, "descent", "His cloak was red.");
  stage("ada", {{"outcome", "won"}}, "sprint", "A lantern.");
  start();
  CHECK(listed("/games") == ListedGames{3, 2, 1});
  CHECK(listed("/games?q=&player=ADA&killer=&place=&outcome=&mode=") == ListedGames{3, 1});
  CHECK(listed("/games?killer=Ogre") == ListedGames{2, 1});
  CHECK(listed("/games?killer=an+ogre&place=the+Mines") == ListedGames{1});
  CHECK(listed("/games?state=ended&fbclid=1&utm_source=chat") == ListedGames{3, 2, 1});
  CHECK(listed("/games?place=mines") == ListedGames{1});
  CHECK(listed("/games?outcome=won") == ListedGames{3});
  CHECK(listed("/games?mode=descent") == ListedGames{2});
  CHECK(listed("/games?q=red+cloak") == ListedGames{2, 1});
  CHECK(listed("/games?q=%22red+cloak%22") == ListedGames{1});
  CHECK(listed(link_called(page("/games?player=ada&limit=1"), "Next page")) == ListedGames{1});
  CHECK(link_called(page("/games?player=nobody"), "Clear the search") == "/games");
}

TEST_CASE_METHOD(StagedSite, "a player's page has their records and chart and history") {
  stage("Ada", {{"outcome", "won"}, {"score", "2000"}});
  stage("Ada", {{"outcome", "won"}, {"score", "4000"}});
  stage("Ada", {{"score", "1000"}});
  stage("Ada", {{"outcome", "quit"}, {"score", "0"}});
  stage("Ada", {{"score", "70"}}, "arena");
  stage("bob", {});
  sql::delete_account(database, account("bob"));
  account("cy");
  start();

  const std::string html = page("/players/aDA");
  CHECK_THAT(html, Contains("<h1>Ada</h1>"));
  CHECK_THAT(prose_of(html), Contains("Sprint 4 games Wins 2 Win rate 50.0% Best score 4,000 "
                                      "Deaths 1 Streak now 0 Best streak 2"));
  CHECK(link_called(html, "4,000") == "/games/2");
  CHECK_THAT(html, Contains("2 wins in 4 games. The best score was 4,000."));
  CHECK(html.find("height=\"50.00%\"") < html.find("height=\"100.00%\""));
  CHECK(html.find("height=\"100.00%\"") < html.find("height=\"25.00%\""));
  CHECK_THAT(html, Contains("height=\"25.00%\""));
  CHECK(listed("/players/ada") == ListedGames{5, 4, 3, 2, 1});
  CHECK(listed(link_called(page("/players/ada?limit=3"), "Next page")) == ListedGames{2, 1});
  CHECK(listed(link_called(html, "Arena")) == ListedGames{5});
  CHECK_THAT(page("/players/ada?mode=arena"), Contains("The best score was 70."));

  CHECK_THAT(page("/players/bob"), Contains("has been deleted"));
  CHECK(listed("/players/bob") == ListedGames{6});
  CHECK_THAT(page("/players/cy"), Contains("cy has not finished a game."));
}

TEST_CASE_METHOD(StagedSite, "a game in progress is shown unless its player refuses watchers") {
  start();
  server->add_player("ada");
  Client player = server->play("ada");
  wait_until_turn(begin_game(player), 2);
  REQUIRE(eventually([&] { return contains(page("/players/ada"), "depth 1"); }));
  CHECK(link_called(page("/players/ada"), "Watch now") == "/watch/ada");
  CHECK(link_called(page("/games"), "watch") == "/watch/ada");

  sql::Account ada = account("ada");
  ada.refuses_watchers = true;
  sql::save_flags(database, ada);
  for (const char* const target : {"/players/ada", "/games"}) {
    CHECK(listed(target) == ListedGames{1});
    CHECK_THAT(page(target),
               !Contains("/watch/ada") && !Contains("depth 1") && !Contains(">live<"));
  }
}

TEST_CASE_METHOD(StagedSite, "statistics count one mode and lead to the games behind them") {
  stage("ada", {{"killer", "ogre"}, {"place", "Mines"}, {"depth", "3"}});
  stage("ada", {{"killer", "ogre"}, {"depth", "1"}});
  stage("bob", {{"depth", "1"}});
  stage("bob", {{"outcome", "won"}, {"depth", "5"}, {"background", "Smith"}});
  for (int killer = 1; killer <= 22; ++killer) {
    stage("bob", {{"killer", "beast " + std::to_string(killer)}}, "arena");
  }
  start();

  const std::string html = page("/stats");
  const std::string prose = prose_of(html);
  CHECK_THAT(prose, Contains("Games 4 Deaths 3 Wins 1 Win rate 25.0%"));
  CHECK_THAT(prose,
             Contains("Ogre 2 66.7% Cave rat 1 33.3%") && Contains("Mines ogre (1) 1 33.3%"));
  CHECK_THAT(prose, Contains("Depth 1 2 100.0% Depth 3 1 50.0% Depth 5 0 25.0%"));
  CHECK_THAT(prose, Contains("Poacher 3 0.0% Smith 1 100.0%") && Contains("Delver 4 25.0%"));
  CHECK(listed(link_called(html, "Ogre")) == ListedGames{2, 1});
  CHECK(listed(link_called(html, "Cellars")) == ListedGames{3, 2});
  CHECK(listed(link_called(html, "Smith")) == ListedGames{4});
  CHECK_THAT(page(link_called(html, "Arena")), Contains("2 rarer killers"));
  CHECK_THAT(page(link_called(html, "Bots")), Contains("Nothing to count yet"));
}

TEST_CASE_METHOD(StagedSite, "the link of a depth finds a real death there") {
  const protocol::Replay death = bot_replay("died");
  const std::string depth = death.result.text("depth");
  stage("bob", {{"depth", depth}});
  stage("bob", {{"depth", "9"}});
  start();
  server->add_player("ada");
  server->play("ada", {"--seed", death.setup.seed_text})
      .await("recommended")
      .type(typed(death.log))
      .await("Press Enter");
  server->await_verdict(3);
  CHECK(listed(link_called(page("/stats"), "Depth " + depth)) == ListedGames{3});
  CHECK(listed(link_called(page("/stats"), "Depth 9")).empty());
}

TEST_CASE_METHOD(StagedSite, "rows say where a game ended, and statistics add up") {
  stage("ada", {{"place", "Lastlight"}, {"depth", "1"}, {"final_depth", "0"}});
  stage("ada", {{"killer", ""}});
  stage("bob", {{"place", "Arena"}, {"depth", "4"}}, "arena");
  start();
  CHECK_THAT(prose_of(page("/games")),
             Contains("Arena · round 4") && !Contains("Lastlight · depth"));
  CHECK_THAT(prose_of(page("/stats?mode=sprint")), Contains("Withheld or unknown 1 50.0%"));
}

}  // namespace gloam::test
