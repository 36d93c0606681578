#include "sql/store/games/retention.hpp"

#include <catch2/catch.hpp>

#include "sql/store/boards/boards.hpp"
#include "sql/store/boards/search.hpp"
#include "sql/store/checks/ledger_comparison.hpp"
#include "sql/store/engines/engines.hpp"
#include "sql/store/games/feeds.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/games/verdicts.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {

TEST_CASE("retention takes old practice games in batches and nothing else") {
  History history;
  const auto practise = [&](const std::string& player) {
    return history.begin(player, {.mode = "sprint", .seed_text = "moth"});
  };
  const auto finish = [&](std::int64_t id) {
    history.end(id, {{{"score", "5"}, {"outcome", "died"}}, "a lantern"});
    record_verdict(history.database, id, "verified", "");
    return id;
  };
  const std::int64_t ranked = finish(history.begin("ada", {.player = "ada", .mode = "sprint"}));
  publish_result(history.database, ranked);
  const std::int64_t old = finish(practise("ada"));
  finish(practise("ada"));
  finish(practise("ada"));
  const std::int64_t unchecked = history.end(practise("bob"), {{{"score", "1"}}, ""});
  const std::int64_t unfinished = practise("bob");
  history.database.run("update games set ended_at = ended_at - interval '31 days'");
  const std::int64_t fresh = finish(practise("ada"));
  const std::int64_t feed = feed_length(history.database, xlogfile_feed());

  CHECK(remove_old_practice_games(history.database, 32, 2) == 0);
  CHECK(remove_old_practice_games(history.database, 30, 2) == 2);
  CHECK(remove_old_practice_games(history.database, 30, 2) == 1);
  CHECK(remove_old_practice_games(history.database, 30, 2) == 0);

  CHECK(ids_of(history.all_games()) == std::vector{ranked, unchecked, unfinished, fresh});
  const auto found = search_games(history.browser, {.text = "lantern"}, {.most = 2});
  CHECK(ids_of(found.items) == std::vector{fresh, ranked});
  CHECK_FALSE(found.next);
  CHECK(ids_of(top_scores(history.database, 9)) == std::vector{ranked});
  CHECK(record_of(history.database, history.account("ada")).died == 1);
  CHECK(feed_length(history.database, xlogfile_feed()) == feed);
  CHECK(check_stored_ledger(history.database, "", {}).fault_count == 0);
  CHECK_THAT(why_no_game(history.database, old), Catch::Contains("was a practice game"));
  CHECK(why_no_game(history.database, 99) == "there is no game 99");
}

TEST_CASE("a party's practice game is removed like any other, from every member's list") {
  History history;
  const std::vector party{history.account("ada"), history.account("bob")};
  const std::int64_t id =
      add_game(history.database, party[0], {.mode = "sprint-2", .seed_text = "moth"}, {}, {}, true,
               {}, party)
          .value();
  history.end(id, {{{"score", "5"}, {"outcome", "died"}}, "a lantern"});
  record_verdict(history.database, id, "verified", "");
  history.database.run("update games set ended_at = ended_at - interval '31 days'");
  const auto listings = [&] {
    return history.database
        .run("select from search_terms where bit_count(games) > 0 and term like 'player:%'")
        .size();
  };
  REQUIRE(listings() == 2);
  CHECK(bytes_stored_by(history.database, party[0]).practice > 0);
  const bool is_by_player = GENERATE(false, true);
  CHECK((is_by_player ? remove_practice_games_of(history.database, party[0])
                      : remove_old_practice_games(history.database, 30, 9)) == 1);
  CHECK(listings() == 0);
}

TEST_CASE("retention takes old engines that no game uses") {
  History history;
  const auto add = [&](const std::string& ruleset) {
    store_engine(history.database, {.ruleset = ruleset, .architecture = "a"}, "program");
  };
  add("played");
  add("unused");
  history.begin("ada", {.mode = "sprint", .ruleset = "played"});
  history.database.run("update engines set added_at = now() - interval '31 days'");
  add("recent");
  add("newest");
  CHECK(remove_unused_engines(history.database, 30, 9) == 1);
  CHECK_FALSE(find_engine(history.database, "unused", "a"));
  CHECK(find_engine(history.database, "played", "a"));
  CHECK(find_engine(history.database, "recent", "a"));
}

}  // namespace gloam::sql
