#include "sql/store/boards/search.hpp"

#include <catch2/catch.hpp>

#include "sql/store/games/game_records.hpp"
#include "sql/store/games/verdicts.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

using FoundIds = std::vector<std::int64_t>;

FoundIds found_by(History& history, const GameFilter& filter, int most = 50) {
  return ids_of(all_pages(
      most, [&](const Slice& slice) { return search_games(history.browser, filter, slice); }));
}

/// The filter's text is one phrase.
bool is_sought(Connection& database, const GameSummary& game, const GameFilter& filter) {
  const auto is = [](const std::string& wanted, std::string_view value) {
    return wanted.empty() || wanted == value;
  };
  if (game.verdict != "verified" &&
      !(filter.killer + filter.place + filter.outcome + filter.text).empty()) {
    return false;
  }
  return is(filter.player, game.player) && is(filter.mode, game.mode) &&
         is(filter.state, game.state) && is(filter.killer, game.facts.text("killer")) &&
         is(filter.place, game.facts.text("place")) &&
         is(filter.outcome, game.facts.text("outcome")) &&
         (filter.text.empty() ||
          dump_of(database, game).find(filter.text.substr(1, filter.text.size() - 2)) !=
              std::string::npos);
}

}  // namespace

TEST_CASE_METHOD(History, "a search finds what reading every game would") {
  // The games lie on both sides of the edges of many blocks of the index.
  for (int block = 1; block <= 15; ++block) {
    database.run("select setval('games_id_seq', $1)", {block * 4096 - 6});
    for (const std::int64_t id : end_random_games(12)) {
      for (int verdicts = one_of({0, 1, 1, 1, 2, 3}); verdicts > 0; --verdicts) {
        record_verdict(database, id, random() % 5 != 0 ? "verified" : "rejected", "");
      }
    }
  }
  begin("ada");
  const std::int64_t node = add_node(database);
  const std::int64_t live = take_lease(database, begin("bob"), node).value().lease.game_id;
  const GameList games = recent_games(database, 1000);
  for (int index = 0; index < 150; ++index) {
    const GameFilter filter{.player = one_of({"", "", "ada"}),
                            .mode = one_of({"", "", "descent"}),
                            .state = one_of({"", "", "", "ended"}),
                            .killer = one_of({"", "", "", "", "cave rat"}),
                            .place = one_of({"", "", "", "the Web"}),
                            .outcome = one_of({"", "", "", "died"}),
                            .text = one_of({"", "", "", "\"dust\"", "\"red moth\""})};
    CAPTURE(filter.player, filter.mode, filter.state, filter.killer, filter.place, filter.outcome,
            filter.text);
    GameList expected = games;
    std::erase_if(expected, [&](const auto& game) { return !is_sought(database, game, filter); });
    REQUIRE(found_by(*this, filter, one_of({2, 7, 200})) == ids_of(expected));
  }
  report_node_alive(database, node);
  CHECK(found_by(*this, {.state = "live"}) == FoundIds{live});
  CHECK(found_by(*this, {.state = "saved"}) == FoundIds{live - 1});
}

TEST_CASE_METHOD(History, "a search takes whole words in any case and no syntax but quotes") {
  const FoundIds game{play("Ada", {{"killer", "Keeper of the Ember"}},
                           "Slew the Weaver's\n   pet (+2) " + std::string(9000, 'x'))};
  CHECK(found_by(*this, {.player = "aDA", .mode = "SPRINT", .killer = "keeper of the EMBER"}) ==
        game);
  for (const char* const text : {"PET slew pet", "\"weaver's pet\" 2", "“the weaver’s”",
                                 "\"slew the", "pet & !(slew:*) \\", " "}) {
    CAPTURE(text);
    CHECK(found_by(*this, {.text = text}) == game);
  }
  for (const char* const text : {"weave", "pet moth", "\"pet slew\"", "“slew pet”", ".*", "\"\""}) {
    CAPTURE(text);
    CHECK(found_by(*this, {.text = text}).empty());
  }
  CHECK(found_by(*this, {.text = std::string(9000, 'x')}) == game);
  CHECK(found_by(*this, {.player = "nobody"}).empty());
}

TEST_CASE_METHOD(History, "a search for a phrase reads only so many dumps for one page") {
  const std::int64_t sought = play("ada", {}, "red moth");
  for (int index = 0; index < 510; ++index) {
    play("ada", {}, "moth red");
  }
  const GameFilter filter{.text = "\"red moth\""};
  const auto first = search_games(browser, filter, {});
  CHECK(first.items.empty());
  CHECK(first.next);
  CHECK(found_by(*this, filter) == FoundIds{sought});
}

}  // namespace gloam::sql
