#include <catch2/catch.hpp>

#include "daemon/tournaments/running/entrant_actions.hpp"
#include "tests/support/fixtures/tournaments.hpp"
#include "tests/web_scoreboard/described_api.hpp"
#include "tests/web_scoreboard/staged_site.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE("a tournament's page leads from entering to the audit and keeps its text as text") {
  const Server server;
  server.add_player("ada");
  create_tournament(server, cup_rules("race", R"(title = "<b>Race</b> {{name}}"
description = "<b>bold</b>"
shared_seed = true
[clans]
size = 2
freeze = 2099-01-01
[[trophy]]
name = "<b>Down</b>"
award = "first"
least_depth = 1)"));
  const DescribedApi api(server);
  const std::int64_t game = let_bot_play_in(server, "ada", "race");
  REQUIRE(run(server.ssh("ada") + Words{"tournament", "join", "race", "--clan", "Moths"}).status ==
          0);
  REQUIRE(eventually([&] { return contains(server.get("/tournaments/race").body, "Moths"); }));
  for (const char* const target : {"/", "/tournaments", "/tournaments/RACE"}) {
    CHECK_THAT(server.get(target).body,
               Contains("&lt;b&gt;Race&lt;/b&gt; {{name}}") && !Contains("<b>"));
  }
  const nlohmann::json running = api.get("/api/v1/tournaments/race");
  const std::string commitment = running.at("secret_commitment");
  CHECK(running.at("secret").is_null());
  CHECK(running.at("standings").at("trophies").at(0).at("holders").empty());
  CHECK_THAT(prose_of(server.get("/tournaments/race").body),
             Contains("NAME@127.0.0.1 play --tournament race") &&
                 Contains("tournament join race") && Contains(commitment) &&
                 Contains("Revealed after the close") && !Contains("gloam-verify"));
  CHECK(server.get("/tournaments/race/rules.toml").body ==
        running.at("rules_toml").get<std::string>());
  CHECK(server.get("/tournaments/race/bundle.tar").status == 403);
  CHECK(server.get("/tournaments/race/bundle.tar", {"--head"}).status == 403);

  close_tournament(server, "race");
  const nlohmann::json closed = api.get("/api/v1/tournaments/race");
  const std::string secret = closed.at("secret");
  CHECK(daemon::commit_to_secret(protocol::to_bytes32(protocol::from_hex(secret))) == commitment);
  CHECK(closed.at("standings").at("players").at(0).at("counted_games").at(0) == game);
  CHECK(closed.at("standings").at("trophies").at(0).at("holders").at(0).at("player") == "ada");
  const std::string page = server.get("/tournaments/race").body;
  CHECK_THAT(page, Contains(secret) && Contains("gloam-verify race") && !Contains("How to enter") &&
                       !Contains("<b>"));
  CHECK(link_called(page, "game 1") == "/games/1");
  const Fetched bundle = server.get(api.target_of(closed.at("links").at("bundle")));
  CHECK(bundle.header("content-type") == "application/x-tar");
  CHECK(contains(bundle.body, secret));
  CHECK(server.get("/tournaments/race/bundle.tar", {"--head"}).status == 200);
  CHECK_FALSE(contains(server.get("/").body, "/tournaments/race"));
}

TEST_CASE("tournaments are listed in pages that pass from open ones to closed ones") {
  const Server server;
  CHECK_THAT(server.get("/tournaments").body, Contains("There are no tournaments yet"));
  for (const char* const name : {"first", "second", "third", "fourth"}) {
    create_tournament(server, cup_rules(name));
  }
  close_tournament(server, "first");
  close_tournament(server, "third");
  const DescribedApi api(server);
  const nlohmann::json all = api.get("/api/v1/tournaments");
  REQUIRE(all.size() == 4);
  CHECK(all[1].at("phase") == "running");
  CHECK(all[2].at("name") == "third");
  CHECK(api.all_pages("/api/v1/tournaments?limit=1") == all);
  CHECK(api.all_pages("/api/v1/tournaments?limit=3") == all);
  for (const char* const target : {"/tournaments/none", "/tournaments/%3C%C3%A9/rules.toml",
                                   "/tournaments/none/bundle.tar", "/api/v1/tournaments/none"}) {
    CHECK(server.get(target).status == 404);
  }
  CHECK_THAT(server.get("/tournaments/first?page=2").body, Contains("'page'"));
}

TEST_CASE("a crowd's standings and games go on over pages") {
  const Server server;
  create_tournament(server, cup_rules("cup"));
  sql::Connection database = server.database();
  for (int number = 100; number <= 300; ++number) {
    daemon::join_tournament(
        database, sql::add_account(database, "p" + std::to_string(number), {}).value(), "cup", {});
  }
  REQUIRE(
      eventually([&] { return contains(server.get("/tournaments/cup").body, "201 entrants"); }));
  const std::string first = server.get("/tournaments/cup").body;
  CHECK_THAT(first, Contains("/players/p299") && !Contains("/players/p300"));
  CHECK(link_called(first, "Next page") == "/tournaments/cup?page=2#standings");
  CHECK_THAT(server.get("/tournaments/cup?page=2").body,
             Contains("/players/p300") && !Contains("/players/p299"));
  server.lobby().type("o\r").await("1-15 of 201").type("G").await("196-201 of 201").await("p300");

  create_tournament(server, cup_rules("duel"));
  for (const char* const player : {"ada", "bob"}) {
    server.add_player(player);
    play_in(server, player, "duel").await("recommended");
  }
  const std::string newest = server.get("/tournaments/duel?limit=1").body;
  CHECK_THAT(newest, Contains("/games/2") && !Contains("/games/1"));
  const std::string next = link_called(newest, "Next page");
  CHECK_THAT(server.get(next.substr(0, next.find('#'))).body,
             Contains("/games/1") && !Contains("/games/2"));
}

}  // namespace gloam::test
