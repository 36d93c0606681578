#include <catch2/catch.hpp>

#include "sql/store/games/lanterns.hpp"
#include "tests/web_scoreboard/staged_site.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE_METHOD(StagedSite, "a player's page has achievements, a grid of wins and lit windows") {
  const std::int64_t fallen = stage("ada", {{"keepsake", "axe,,0"}}, "descent");
  REQUIRE(sql::set_last_words(database, account("ada"), fallen, "<b>Ouch</b>"));
  const std::int64_t win = stage("bob",
                                 {{"outcome", "won"},
                                  {"achievements", "halfway,daybreak"},
                                  {"lanterns_home", std::to_string(fallen)}},
                                 "descent");
  sql::settle_lanterns(database, win);
  start();

  const std::string bobs = page("/players/bob");
  CHECK_THAT(prose_of(bobs), Contains("Achievements 2 of 50") && Contains("Poacher – Won – –"));
  CHECK(link_called(bobs, "Daybreak") == "/games/" + std::to_string(win));
  CHECK_THAT(bobs, !Contains("Lit windows"));
  for (const char* const target : {"/", "/players/ada"}) {
    CHECK_THAT(prose_of(page(target)),
               Contains("&lt;b&gt;Ouch") && Contains("Carried home by bob"));
  }
}

}  // namespace gloam::test
