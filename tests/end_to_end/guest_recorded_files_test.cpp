// Saves, folders and shared files of recorded guest games.

#include <catch2/catch.hpp>

#include "daemon/base/system/child_process.hpp"
#include "daemon/guests/folders/folder_archive.hpp"
#include "tests/end_to_end/recorded_entries.hpp"

namespace gloam::test {

TEST_CASE_METHOD(RecordedEntries,
                 "a game that replays differently keeps its save, and is reported") {
  const Server server(with_odd_game());
  server.add_player("ada");
  const std::string padding(20, 'x');
  server.resume("ada", "odd").await("ready").type("sS").await("Your game is saved.");
  std::string verdict;
  SECTION("in a sitting that is still open") {
    {
      Client ada = server.resume("ada", "odd");
      ada.await("ready").type("u" + padding + "r").await("roll").type("l").await("has [");
    }
    Client again = server.resume("ada", "odd");
    again.await("did not replay the same")
        .type("l")
        .await("has [riches]")
        .type("d")
        .await("Ledger receipt");
    CHECK(server.await_verdict(1)["verdict"] == "verified");
    CHECK(server.game(1)["ranked"] == false);
    CHECK_THAT(server.get("/api/v1/ledger").body, Catch::Contains("\"void\""));
  }
  SECTION("in a sitting that was saved") {
    server.resume("ada", "odd")
        .await("ready")
        .type("u" + padding + "r")
        .await("roll")
        .type("S")
        .await("Your game is saved.");
    server.resume("ada", "odd")
        .await("ready")
        .type("l")
        .await("has [riches]")
        .type("d")
        .await("Ledger receipt");
    CHECK(server.await_verdict(1)["verdict"] == "reported");
    CHECK_THAT(server.get("/guests/odd/xlogfile").body, Catch::Contains("death=fell"));
    CHECK_THAT(server.get("/games/1").body, Catch::Contains("only the game's own word"));

    // A result that is not the ledger's is no fault of the game's.
    server.database().run("update games set score = score + 1");
    CHECK_THAT(server.gloam({"verify", "--game", "1"}).output, Catch::Contains("rejected"));
    return;
  }
  CHECK(server.gloam({"verify", "--all"}).status == 0);
}

TEST_CASE_METHOD(RecordedEntries,
                 "a sitting that would be slow to replay is saved when its player goes") {
  const Server server(with_odd_game());
  server.add_player("ada");
  {
    Client ada = server.resume("ada", "odd");
    ada.await("ready").type("s");
    const pid_t engine = server.engines().at(0);
    for (int round = 1; daemon::processor_time_of(engine) < std::chrono::milliseconds(4100);
         ++round) {
      ada.type("b").await("busy " + std::to_string(round));
    }
  }
  REQUIRE(eventually([&] { return server.game(1)["state"] == "saved"; }));
  CHECK(protocol::count_events(server.unfinished_log(1), protocol::EventKind::hang_up) == 1);
  Client again = server.resume("ada", "odd");
  again.await("ready").type("l").await("has [riches]");
  CHECK_THAT(again.screen(), !Catch::Contains("busy"));
  again.type("d");
  CHECK(server.await_verdict(1)["verdict"] == "verified");
  CHECK(server.game(1)["ranked"] == true);
}

TEST_CASE_METHOD(RecordedEntries,
                 "scores and ghosts pass to others, and macros to the player's next game") {
  const Server server(with_odd_game());
  for (const char* const name : {"ada", "bob"}) {
    server.add_player(name);
  }
  Client ada = server.resume("ada", "odd");
  ada.await("ready").type("s3").await("scored");
  Client bob = server.resume("bob", "odd");
  bob.await("ready").type("8").await("scored");
  ada.type("d").await("Ledger receipt");
  server.await_verdict(1);
  bob.type("d").await("Ledger receipt");
  server.await_verdict(2);

  server.resume("ada", "odd")
      .await("ready")
      .type("l")
      .await("has [] [mine] [v 8 points\nv 3 points\n] [boo]")
      .type("d")
      .await("Ledger receipt");
  CHECK(server.await_verdict(3)["ranked"] == true);
}

TEST_CASE_METHOD(
    RecordedEntries,
    "a recorded game's save can be exported, and one that is loaded is only reported") {
  const Words settings = with_odd_game();
  const Server server(settings);
  server.add_player("ada");
  const auto guest = [&](const Words& words, const std::string& input = "") {
    return server.gloam(Words{"guest"} + words + settings, input);
  };
  Client ada = server.resume("ada", "odd");
  ada.await("ready");
  CHECK_THAT(guest({"save", "odd", "ada", "-"}).errors, Catch::Contains("is playing"));
  ada.type("sS").await("Your game is saved.");
  const std::string archive = guest({"save", "odd", "ada", "-"}).output;
  CHECK(daemon::unpack_files(archive, 1 << 20) ==
        daemon::FolderFiles{{"save", "riches"}, {"macros", "mine"}});
  server.resume("ada", "odd").await("ready").type("d").await("Ledger receipt");
  server.await_verdict(1);

  const auto history = nlohmann::json::parse(guest({"history", "odd", "ada", "--json"}).output);
  REQUIRE(guest({"revert", "odd", "ada", history.at(1)["number"].dump()}).status == 0);
  Client revived = server.resume("ada", "odd");
  revived.await("This game is not recorded").type("l").await("has [riches]").type("d").await_exit();
  const auto results = nlohmann::json::parse(server.get("/api/v1/players/ada/guests").body);
  CHECK(std::ranges::count(results, true,
                           [](const auto& result) { return result["verified"] == true; }) == 1);
  CHECK(results.size() == 2);

  Client lobby = server.lobby("ada");
  lobby.await("Other games")
      .type("eo")
      .await("Put my save aside")
      .type("a")
      .await("give up my save")
      .type("y");
  lobby.await("Your save is put aside").type("p").await("ready").type("l").await("has [] [mine]");
  CHECK(server.game(2)["state"] == "live");
}

TEST_CASE_METHOD(RecordedEntries,
                 "a recorded game needs no namespaces, and is animated and replayed key by key") {
  const Server server(with_odd_game() +
                      Words{"--set", "guests.bubblewrap=/nowhere", "--set", "guests.running=1"});
  server.add_player("ada");
  Client ada = server.resume("ada", "odd");
  ada.await("ready").type("a").await("still");
  CHECK_THAT(ada.transcript(), Catch::Contains("flying"));
  server.add_player("bob");
  server.resume("bob", "odd").await("as many guest games as it can");
  ada.type("S").await_exit();
  server.resume("ada", "odd")
      .await("ready")
      .type("\xf8")
      .type(std::string(600, 'x'))
      .type("rd")
      .await("Ledger receipt");
  server.await_verdict(1);

  Client visitor = server.lobby("play", {.size = {100, 25}});
  visitor.await("Other games").type("eol").await("fell").type("r");
  visitor.await("ready").type("\x1b[F").await("The end").await("roll").await("x r d |");
  visitor.type(",,").await_gone("roll").type("\x1b[H.").await("still").type("..").await(
      "a S Alt-x");
}

}  // namespace gloam::test
