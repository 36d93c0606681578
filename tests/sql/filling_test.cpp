#include <catch2/catch.hpp>

#include <set>

#include "sql/store/boards/search.hpp"
#include "sql/store/boards/statistics.hpp"
#include "sql/store/boards/synthetic_games.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {

TEST_CASE_METHOD(History, "games from before the boards are put on them by the migration") {
  const auto folder = test::source_folder() / "sql/migrations";
  const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  database.run_script("drop schema public cascade; create schema public");
  for (const std::filesystem::path& file : files) {
    if (file.filename() == "0006_boards.sql") {
      database.run_script(R"(
        insert into accounts (name) values ('ada');
        insert into games
        select id, 1, 'sprint', 'sprint', true, '', '', '', '', '', '', to_timestamp(0),
               to_timestamp(90), id * 10, 5, 5, 1, '{"outcome": "won"}',
               case id when 3 then 'rejected' else 'verified' end
        from generate_series(1, 4) id;
        insert into game_records select id, '', 'moth ' || id from games)");
    }
    database.run("select set_config('gloam.script', $1, false)", {test::contents_of(file)});
    database.run_script("do $$ begin execute current_setting('gloam.script'); end $$");
  }
  using Ids = std::vector<std::int64_t>;
  CHECK(ids_of(leaderboard(browser, Ranking::score, {}, {}).items) == Ids{4, 2, 1});
  CHECK(ids_of(search_games(browser, {.text = "moth 2"}, {}).items) == Ids{2});
  CHECK(longest_streaks(browser, {}, {}).items.at(0).length == 2);
  CHECK(statistics_of(browser, "", false).all.wins == 3);
  CHECK(profile_of(browser, account("ada")).modes.at(0).play_seconds == 270);
}

TEST_CASE_METHOD(History, "the benchmark's dumps are indexed as real ones are") {
  const protocol::Fields result{{"score", "9"}, {"turns", "9"},          {"keys", "9"},
                                {"depth", "1"}, {"background", "Smith"}, {"people", "Delver"}};
  const std::vector<SampleGame> samples{{"sprint", {result, "A red moth"}},
                                        {"descent", {result, "A cave rat"}}};
  add_synthetic_games(database, samples, 100);
  add_synthetic_games(database, samples, 300);
  CHECK(all_games().size() == 300);

  const auto words = [&] {
    return database
        .run(R"(select md5(string_agg(term || block || games::text, '' order by term, block))
                from search_terms where term not like '%:%')")
        .at(0)
        .text("md5");
  };
  const std::string in_bulk = words();
  database.run_script(R"(delete from search_terms where term not like '%:%';
                         select index_dump(id) from games)");
  CHECK_FALSE(in_bulk.empty());
  CHECK(words() == in_bulk);
}

}  // namespace gloam::sql
