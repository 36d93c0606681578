#include "sql/store/games/withholding.hpp"

#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"
#include "tests/web_scoreboard/watching_page.hpp"

namespace gloam::test {
namespace {

constexpr const char* cups_reason = "until tournament cup closes (2";

/// Cuts the text at an apostrophe, which pages escape and a random killer's name may have.
std::string as_far_as_plain(const std::string& text) { return text.substr(0, text.find('\'')); }

/// Ada has finished game 1, and Fin game 2. Liv is playing game 3, and Una has saved game 4. Com
/// commentates, Sam has not entered, and `play` is a visitor.
struct SharedDungeon {
  SharedDungeon() {
    for (const char* const name : {"ada", "fin", "liv", "una", "Com", "sam"}) {
      server.add_player(name);
    }
    create_tournament(server, cup_rules("cup", "shared_seed = true\ncommentators = [\"com\"]"));
    let_bot_play_in(server, "ada", "cup");
    Client fin = play_in(server, "fin", "cup");
    give_up(begin_game(fin)).type("\r").await("How it ended");
    server.await_verdict(2);
    begin_game(liv.emplace(server.ssh("liv", {"-t"}) + Words{"play --tournament cup"}));
    Client una = play_in(server, "una", "cup");
    begin_game(una).type("\x03").await_exit();
    REQUIRE(eventually([&] { return !fact_of(3, "place").empty(); }));
  }

  std::string fact_of(std::int64_t id, const char* name) const {
    return server.database()
        .run(R"(
      select coalesce(details, status) ->> $2 as fact
      from games left join game_progress on game_id = id where id = $1)",
             {id, name})
        .at(0)
        .text("fact");
  }
  Ran ask_as(const std::string& user, const std::string& command) const {
    return run(server.ssh(user) + Words{command});
  }
  nlohmann::json api(const std::string& target) const {
    return nlohmann::json::parse(server.get("/api/v1/" + target).body);
  }
  std::size_t count_found(const std::string& name, std::string value) const {
    std::ranges::replace(value, ' ', '+');
    return api("games?player=ada&" + name + '=' + value).size();
  }

  void check_commands(const std::string& user, bool sees_ended, bool sees_live) const {
    const Ran dump = ask_as(user, "dump 1");
    CHECK(contains(dump.output, "How it ended") == sees_ended);
    CHECK(contains(dump.errors, cups_reason) != sees_ended);
    for (const char* const list : {"games --json", "games ada --json", "scores --json"}) {
      CHECK(contains(ask_as(user, list).output, fact_of(1, "cause")) == sees_ended);
    }
    CHECK(contains(ask_as(user, "games ada").output, "(withheld)") != sees_ended);
    CHECK(contains(ask_as(user, "who --json").output, fact_of(3, "place")) == sees_live);
    CHECK(contains(ask_as(user, "export").output, fact_of(1, "dump_hash")) == (user == "ada"));
  }

  static Client& open_adas_game(Client& lobby) {
    return lobby.await("Look up a player")
        .type("uada\r")
        .await("ada: 1 ranked")
        .type("\r")
        .await("Game 1: ada");
  }

  void check_site(bool is_open) const {
    const std::string cause = as_far_as_plain(fact_of(1, "cause"));
    for (const char* const target :
         {"/scores?mode=sprint", "/games", "/games/1", "/games/1/dump.txt", "/players/ada",
          "/xlogfile", "/api/v1/games", "/api/v1/games/1", "/api/v1/scores"}) {
      CAPTURE(target);
      CHECK(contains(server.get(target).body, cause) == is_open);
    }
    for (const char* const target :
         {"/games/1/replay", "/games/1/replay/vacancy", "/games/1/replay.gloam",
          "/games/1/replay.ttyrec", "/games/1/replay.cast", "/games/1/dump.txt"}) {
      CAPTURE(target);
      const Fetched fetched = server.get(target);
      CHECK(fetched.status == (is_open ? 200 : 403));
      CHECK(contains(fetched.body, cups_reason) != is_open);
    }
    CHECK(WebSocket(server.web_port(), "/socket/games/1/replay").status() == (is_open ? 101 : 403));
    CHECK(contains(server.get("/").body, "href=\"/games/1\"") == is_open);
    CHECK(contains(server.get("/wins.atom").body, "/games/1") ==
          (is_open && fact_of(1, "outcome") == "won"));
    CHECK(server.get("/livelog").body.empty() != is_open);
    CHECK(contains(server.get("/games/1").body, "href=\"/tournaments/cup\""));

    const auto game = api("games/1");
    CHECK(game.at("tournament") == "cup");
    CHECK(game.at("withheld") == !is_open);
    CHECK(game.at("outcome") == fact_of(1, "outcome"));
    CHECK(game.at("turns") > 0);
    for (const char* const part :
         {"/place", "/milestones", "/samples", "/links/dump", "/links/replay"}) {
      CAPTURE(part);
      CHECK(game.at(nlohmann::json::json_pointer(part)).empty() != is_open);
    }
    CHECK(count_found("mode", "sprint") == 1);
    CHECK(count_found("q", "ended") == (is_open ? 1 : 0));
    CHECK(count_found("place", fact_of(1, "place")) == (is_open ? 1 : 0));
    const auto statistics = api("stats");
    CHECK(statistics.at("places").empty() != is_open);
    if (const std::string killer = fact_of(1, "killer"); !killer.empty()) {
      CHECK(count_found("killer", killer) == (is_open ? 1 : 0));
      CHECK(contains(statistics.dump(), killer) == is_open);
      CHECK(contains(server.get("/stats").body, as_far_as_plain(killer)) == is_open);
    }
  }

  void check_live_game_is_hidden_from_site() const {
    const std::string place = fact_of(3, "place");
    for (const char* const target :
         {"/watch", "/watch/liv", "/games/3", "/players/liv", "/api/v1/games?state=live",
          "/api/v1/games/3", "/api/v1/ledger"}) {
      CAPTURE(target);
      CHECK_FALSE(contains(server.get(target).body, place));
    }
    CHECK(contains(server.get("/watch/liv").body, cups_reason));
    WatchingPage page(server.web_port(), "/socket/watch/liv");
    CHECK(page.await_state("waiting").latest("show").at("game") == 0);
    WatchingPage wall(server.web_port(), "/socket/wall");
    CHECK(wall.await_that([&] { return wall.latest("tiles").is_array(); }).latest("tiles").empty());
  }

  Server server;
  std::optional<Client> liv;
};

}  // namespace

TEST_CASE_METHOD(SharedDungeon, "every route withholds a shared dungeon until the close") {
  const Words users{"play", "sam", "una", "liv", "fin", "Com", "ada"};
  for (const std::string& user : users) {
    CAPTURE(user);
    const bool sees_ended = user == "fin" || user == "Com" || user == "ada";
    const bool sees_live = sees_ended || user == "liv";
    check_commands(user, sees_ended, sees_live);
    CHECK(contains(ask_as(user, "replay 1").errors, cups_reason));
    server.watch("liv", user).await(sees_live ? "Turn 0" : "is withheld until");
    Client page = server.lobby(user);
    open_adas_game(page)
        .await(sees_ended ? "How it ended" : "is withheld until")
        .type("r")
        .await("seed is secret until tournament cup");
  }
  Client lobby = server.lobby();
  CHECK_FALSE(contains(lobby.await("liv, withheld").screen(), "Latest deaths"));
  lobby.type("w").await("Watchers").await("withheld").type("c").await("Waiting for somebody");
  server.add_player("pat");
  Client practising = server.play("pat", {"--seed", "moth"});
  wait_until_turn(begin_game(practising), 1);
  lobby.await("SURF").await("Turn 1");
  practising.type("\x03").await_exit();
  check_site(false);
  check_live_game_is_hidden_from_site();

  close_tournament(server, "cup");
  server.await_verdict(3);
  server.await_verdict(4);
  for (const std::string& user : users) {
    CAPTURE(user);
    check_commands(user, true, false);
    Client page = server.lobby(user);
    open_adas_game(page).await("How it ended");
  }
  server.lobby().await("Latest deaths");
  check_site(true);
  const std::string file = server.scratch().write("game.gloam", ask_as("play", "replay 1").output);
  CHECK(run({gloam_program(), "verify", file}).status == 0);

  const auto published = [&] {
    return server.get("/xlogfile").body + server.get("/livelog").body + api("stats").dump();
  };
  const std::string once = published();
  sql::Connection database = server.database();
  sql::release_withheld(
      database, database.run("select id from tournaments where name = 'cup'").at(0).number("id"));
  CHECK(published() == once);
  CHECK(api("stats").at("games") == 4);
  int games_in_places = 0;
  const auto places = api("stats").at("places");
  for (const auto& place : places) {
    games_in_places += place.at("games").get<int>();
  }
  CHECK(games_in_places == 4);
}

TEST_CASE_METHOD(SharedDungeon, "those who know a shared dungeon cannot chat to its player") {
  Client commentator = server.watch("liv", "Com");
  Client finished = server.watch("liv", "fin");
  Client second_login = server.watch("liv", "liv");
  second_login.await("LIVE");
  finished.await("LIVE");
  commentator.await("LIVE").type("tthe stairs are north\r").await("the player cannot read");
  finished.await("<Com> the stairs are north");
  liv->type(
         "\x14"
         "any hints?\r")
      .await("<liv> any hints?")
      .type("\r")
      .await("Turn 0");
  commentator.await("<liv> any hints?");
  second_login.await("<liv> any hints?");
  CHECK_FALSE(contains(liv->transcript(), "<Com>"));
  CHECK_FALSE(contains(second_login.transcript(), "<Com>"));

  server.database().run("update tournaments set commentators = '{}'");
  CHECK(commentator.await("is withheld until").await_exit() == 1);
}

}  // namespace gloam::test
