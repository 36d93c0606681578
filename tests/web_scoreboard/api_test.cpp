#include <catch2/catch.hpp>

#include <set>

#include "game/tools/bot/play.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/web_scoreboard/described_api.hpp"
#include "web-scoreboard/http/query.hpp"

namespace gloam::test {
namespace {

using ApiIds = std::vector<std::int64_t>;

ApiIds column_in(const nlohmann::json& items, const std::string& field = "id") {
  ApiIds values;
  for (const auto& item : items) {
    values.push_back(item.at(field));
  }
  return values;
}

void set_account_flag(const Server& server, const std::string& name, bool sql::Account::*flag) {
  sql::Connection database = server.database();
  sql::Account account = sql::find_account(database, name).value();
  account.*flag = true;
  sql::save_flags(database, account);
}

/// Games 1 to 6 are toy wins of 7 points, 7 is a real death, 8 is saved and 9 is live.
struct ApiHistory {
  ApiHistory() {
    for (const char* const name : {"Ada", "bob", "robot"}) {
      server.add_player(name);
    }
    set_account_flag(server, "robot", &sql::Account::is_bot);
    win_toy("Ada", "sprint", "....Q");
    win_toy("Ada", "sprint", "..Q");
    win_toy("Ada", "sprint", "...Q");
    win_toy("bob", "arena", "Q");
    win_toy("bob", "arena", ".....Q");
    win_toy("robot", "sprint", "Q");
    server.stop(SIGTERM);
    server.start();

    Client doomed = server.play("Ada");
    doomed.await("recommended");
    const auto played = tools::play_game(server.secret_setup(7), {.policy = tools::Policy::naive});
    doomed.type(typed(played.log)).await("Press Enter");
    death = played.result;
    REQUIRE(death.text("outcome") == "died");
    REQUIRE(server.await_verdict(7).at("verdict") == "verified");

    Client leaver = server.resume("bob", "arena");
    REQUIRE(leaver.await("recommended").type("\r").await("Turn ").type("S").await_exit() == 0);
    REQUIRE(eventually([&] { return server.game(8).at("state") == "saved"; }));
    begin_game(live.emplace(server.ssh("bob", {"-t"}) + Words{"play sprint"}));
  }

  void win_toy(const std::string& player, const std::string& mode, const std::string& keys) {
    server.resume(player, mode).await("Toy ").type(keys).await("over");
    REQUIRE(server.await_verdict(++toy_games).at("verdict") == "verified");
  }

  std::string of_death(const std::string& fact) const {
    return web::percent_encoded(death.text(fact));
  }

  /// Every described parameter of the path must be among those whose effect is shown.
  void check_effects(const std::string& path, const std::map<std::string, ApiIds>& expected) const {
    std::set<std::string> shown{"cursor", "limit"};
    const std::string start = path + '?';
    for (const auto& [query, ids] : expected) {
      CAPTURE(path, query);
      const auto whole = api.get(start + query);
      CHECK(column_in(whole) == ids);
      CHECK(column_in(api.all_pages(start + query + "&limit=2")) == ids);
      shown.insert(query.substr(0, query.find('=')));
    }
    CHECK(api.get(start + "limit=2").size() == 2);
    for (const auto& parameter : api.document().at("paths").at(path).at("get").at("parameters")) {
      CHECK(shown.count(dereferenced(api.document(), parameter).at("name")) == 1);
    }
  }

  Server server{Words{"--set", "engine.path=" + toy_engine().string()}};
  DescribedApi api{server};
  std::int64_t toy_games = 0;
  protocol::Fields death;
  std::optional<Client> live;
};

}  // namespace

TEST_CASE_METHOD(ApiHistory, "the API searches games by every described parameter") {
  check_effects("/api/v1/games", {{"", {9, 8, 7, 6, 5, 4, 3, 2, 1}},
                                  {"player=ADA", {7, 3, 2, 1}},
                                  {"player=nobody", {}},
                                  {"mode=Arena", {8, 5, 4}},
                                  {"state=live", {9}},
                                  {"state=saved", {8}},
                                  {"state=ended&player=bob", {5, 4}},
                                  {"killer=" + of_death("killer"), {7}},
                                  {"place=" + of_death("place"), {7}},
                                  {"outcome=won", {6, 5, 4, 3, 2, 1}},
                                  {"q=toy+end&mode=sprint", {6, 3, 2, 1}},
                                  {"q=" + of_death("killer"), {7}}});
  CHECK(api.get("/api/v1/games?state=ended&player=ada") == server.list({"games", "Ada"}));
}

TEST_CASE_METHOD(ApiHistory, "the API ranks games and streaks by every described parameter") {
  const ApiIds by_score =
      death.number("score") > 7 ? ApiIds{7, 1, 2, 3, 4, 5} : ApiIds{1, 2, 3, 4, 5, 7};
  check_effects("/api/v1/scores",
                {{"", by_score},
                 {"by=turns", {4, 2, 3, 1, 5}},
                 {"mode=arena", {4, 5}},
                 {"background=" + of_death("background"), {7}},
                 {"people=" + of_death("people"), {7}},
                 {"ruleset=toy", {1, 2, 3, 4, 5}},
                 {"ruleset=" + server.game(7).at("ruleset").get<std::string>(), {7}},
                 {"period=day", by_score},
                 {"period=2001-02", {}},
                 {"bots=true", {6}}});
  CHECK(column_in(api.all_pages("/api/v1/scores?limit=4"), "rank") == ApiIds{1, 2, 3, 4, 5, 6});

  const auto quickest = api.all_pages("/api/v1/scores?by=time&limit=2");
  CHECK_THAT(column_in(quickest), Catch::UnorderedEquals(ApiIds{1, 2, 3, 4, 5}));
  CHECK(std::ranges::is_sorted(column_in(quickest, "play_seconds")));

  const auto streaks = api.all_pages("/api/v1/scores?by=streak&limit=1");
  REQUIRE(column_in(streaks, "length") == ApiIds{3, 2});
  CHECK(column_in(streaks, "rank") == ApiIds{1, 2});
  CHECK(column_in(streaks, "first_game") == ApiIds{1, 4});
  CHECK(column_in(streaks, "last_game") == ApiIds{3, 5});
  CHECK(streaks.at(0).at("running") == false);
  CHECK(streaks.at(1).at("running") == true);
}

TEST_CASE_METHOD(ApiHistory, "the API gives players' records and statistics") {
  const auto player = api.get("/api/v1/players/ADA");
  CHECK(player.at("name") == "Ada");
  REQUIRE(column_in(player.at("modes"), "games") == ApiIds{4});
  const auto& sprints = player.at("modes").at(0);
  CHECK(sprints.at("wins") == 3);
  CHECK(sprints.at("deaths") == 1);
  CHECK(sprints.at("turns") == 12 + death.number("turns"));
  CHECK(sprints.at("longest_streak") == 3);
  CHECK(sprints.at("running_streak") == 0);
  CHECK(column_in(api.get(api.target_of(player.at("links").at("games")))) == ApiIds{7, 3, 2, 1});
  CHECK(api.get("/api/v1/players/robot").at("bot") == true);

  const auto statistics = api.get("/api/v1/stats");
  CHECK(statistics.at("games") == 6);
  CHECK(statistics.at("wins") == 5);
  CHECK(statistics.at("killers").at(0).at("name") == death.text("killer"));
  CHECK(statistics.at("haunts").at(0).at("place") == death.text("place"));
  CHECK(api.get("/api/v1/stats?mode=Arena").at("games") == 2);
  CHECK(api.get("/api/v1/stats?bots=true").at("games") == 1);
}

TEST_CASE("the API gives a game's course and links to what may be had") {
  const Server server;
  const DescribedApi api(server);
  server.add_player("ada");
  const protocol::Replay won = bot_replay("won");
  const auto middle = won.log.begin() + std::ssize(won.log) * 3 / 4;
  Client client = server.play("ada", {"--seed", won.setup.seed_text});
  client.await("recommended").type(typed({won.log.begin(), middle}));
  REQUIRE(eventually([&] { return !api.get("/api/v1/games/1").at("milestones").empty(); }));
  const auto unfinished = api.get("/api/v1/games/1");
  CHECK(unfinished.at("revealed") == false);
  CHECK(api.target_of(unfinished.at("links").at("watch")) == "/watch/ada");
  for (const char* const link : {"dump", "replay", "ttyrec", "asciicast"}) {
    CHECK(unfinished.at("links").at(link).is_null());
  }

  CHECK(api.get("/api/v1/games?state=live").size() == 1);
  CHECK(api.get("/api/v1/games/1").at("turns") > 0);
  set_account_flag(server, "ada", &sql::Account::refuses_watchers);
  for (const auto& hidden : {api.get("/api/v1/games/1"), api.get("/api/v1/games").at(0)}) {
    for (const char* const figure : {"turns", "keys", "depth", "score"}) {
      CHECK(hidden.at(figure) == 0);
    }
    CHECK(hidden.at("place").is_null());
  }
  CHECK(api.get("/api/v1/games?state=live").empty());
  CHECK(api.get("/api/v1/games/1").at("milestones").empty());
  CHECK(api.get("/api/v1/games/1").at("links").at("watch").is_null());

  client.type(typed({middle, won.log.end()})).await("Press Enter");
  const auto over_ssh = server.await_verdict(1);
  auto game = api.get("/api/v1/games/1");
  CHECK(game.at("people") == won.result.text("people"));
  CHECK(game.at("killer").is_null());
  CHECK(game.at("milestones").back().at("kind") == "ember");
  CHECK(game.at("samples").size() > 10);
  CHECK(std::ranges::is_sorted(column_in(game.at("samples"), "turn")));
  for (const char* const link :
       {"page", "player", "dump", "replay", "ttyrec", "asciicast", "engine"}) {
    CAPTURE(link);
    CHECK(server.get(api.target_of(game.at("links").at(link)), {"--head"}).status == 200);
  }
  CHECK(game.at("retirement").is_null());
  for (const char* const field : {"links", "milestones", "samples", "retirement"}) {
    game.erase(field);
  }
  CHECK(game == over_ssh);
}

}  // namespace gloam::test
