#include "sql/store/games/lanterns.hpp"

#include <catch2/catch.hpp>

#include <set>

#include "sql/store/accounts/logins.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/accounts/social.hpp"
#include "sql/store/boards/honours.hpp"
#include "sql/store/games/verdicts.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {
namespace {

struct Graveyard : History {
  std::int64_t finish(const std::string& player, const protocol::Fields& result,
                      const std::string& seed_text = "") {
    const std::int64_t game = end(
        begin(player, {.mode = "descent", .ruleset = "2a", .seed_text = seed_text}), {result, ""});
    record_verdict(database, game, "verified", "");
    settle_lanterns(database, game);
    return game;
  }

  std::int64_t fall(const std::string& player, int depth, const std::string& seed_text = "") {
    database.run("update accounts set created_at = now() - interval '8 days' where id = $1",
                 {account(player).id});
    return finish(player,
                  {{"outcome", "died"}, {"depth", std::to_string(depth)}, {"keepsake", "axe,,0"}},
                  seed_text);
  }

  std::vector<protocol::Fields> offered_to(const std::string& finder) {
    std::vector<protocol::Fields> offers;
    std::ranges::transform(
        lanterns_for(database, account(finder), "2"), std::back_inserter(offers),
        [](const protocol::Event& event) { return protocol::Fields::decode(event.data); });
    return offers;
  }
};

TEST_CASE_METHOD(Graveyard,
                 "a game is offered three lanterns at most, of different players and depths") {
  for (const char* const player : {"ada", "bob", "cy", "di"}) {
    for (const int depth : {3, 4, 5, 6}) {
      fall(player, depth);
    }
  }
  for (int draw = 0; draw < 20; ++draw) {
    std::set<std::string> players;
    std::set<std::string> depths;
    const auto offers = offered_to("eve");
    for (const protocol::Fields& offer : offers) {
      players.insert(offer.text("player"));
      depths.insert(offer.text("depth"));
    }
    CHECK((!offers.empty() && offers.size() <= 3));
    CHECK((players.size() == offers.size() && depths.size() == offers.size()));
  }
  CHECK(lanterns_for(database, account("eve"), "3").empty());
}

TEST_CASE_METHOD(Graveyard, "a report that names a player brings their last words") {
  REQUIRE(set_last_words(database, account("ada"), fall("ada", 3), "something rude"));
  REQUIRE(set_last_words(database, account("cy"), fall("cy", 3), "something kind"));
  REQUIRE(add_report(database, {.reporter = account("bob").name,
                                .place = "the lobby",
                                .remark = "See Ada's lantern.",
                                .chat = "<bob> hi\n"}));
  CHECK(open_reports(database).at(0).chat == "<bob> hi\nLast words of ada: something rude\n");
}

TEST_CASE_METHOD(Graveyard, "a second account cannot be used to farm lanterns") {
  fall("cy", 4, "practice");
  finish("newcomer", {{"outcome", "died"}, {"depth", "5"}, {"keepsake", "axe,,0"}});
  const std::int64_t game = fall("ada", 3);
  CHECK(offered_to("ada").empty());
  add_login(database, account("ada"), {.address = "2001:db8::1", .method = "key"});
  add_login(database, account("twin"), {.address = "2001:db8::2", .method = "key"});
  add_login(database, account("bob"), {.address = "192.0.2.1", .method = "key"});
  CHECK(offered_to("twin").empty());
  CHECK(offered_to("bob").size() == 1);
  finish("bob", {{"outcome", "quit"}, {"lanterns_taken", std::to_string(game)}});
  fall("ada", 7);
  CHECK(offered_to("bob").empty());
}

TEST_CASE_METHOD(Graveyard,
                 "last words are set once by their owner, and go with a mute, a block or privacy") {
  const std::int64_t game = fall("ada", 3);
  CHECK_FALSE(set_last_words(database, account("bob"), game, "forged"));
  CHECK(set_last_words(database, account("ada"), game, "Ouch"));
  CHECK_FALSE(set_last_words(database, account("ada"), game, "again"));
  CHECK(offered_to("bob").at(0).text("last_words") == "Ouch");
  add_shun(database, account("cy"), account("ada"), false);
  CHECK(offered_to("cy").empty());
  add_shun(database, account("ada"), account("di"), true);
  CHECK(offered_to("di").empty());
  Account ada = account("ada");
  ada.is_muted = true;
  save_flags(database, ada);
  CHECK(offered_to("bob").at(0).text("last_words").empty());
  ada.refuses_watchers = true;
  save_flags(database, ada);
  CHECK(offered_to("bob").empty());
}

TEST_CASE_METHOD(Graveyard, "a lantern carried home lights one window and sends one letter") {
  const protocol::Fields home{{"outcome", "won"},
                              {"lanterns_home", std::to_string(fall("ada", 3))}};
  finish("cy", home, "practice");
  CHECK(lit_windows(database, 0, 9).empty());
  finish("bob", home);
  finish("cy", home);
  const auto windows = lit_windows(database, account("ada").id, 9);
  REQUIRE(windows.size() == 1);
  CHECK(windows[0].carrier == "bob");
  const auto letters = read_letters(database, account("ada"));
  REQUIRE(letters.size() == 1);
  CHECK(letters[0].sender == "bob");
  CHECK(offered_to("di").empty());
}

TEST_CASE_METHOD(Graveyard, "honours come only from verified ranked games") {
  const protocol::Fields win{{"outcome", "won"},
                             {"background", "Poacher"},
                             {"people", "Delver"},
                             {"achievements", "halfway,daybreak"}};
  const auto honours = [&] { return honours_of(database, account("ada"), {"descent"}, "descent"); };
  finish("ada", win, "practice");
  end(begin("ada", {.mode = "descent"}), {win, ""});
  CHECK((honours().achievements.empty() && honours().wins.empty()));
  const std::int64_t first = finish("ada", win);
  finish("ada", win);
  CHECK(honours().achievements ==
        std::map<std::string, std::int64_t>{{"daybreak", first}, {"halfway", first}});
  CHECK(honours().wins.at({"Poacher", "Delver"}) == first);
}

}  // namespace
}  // namespace gloam::sql
