#include <catch2/catch.hpp>

#include <algorithm>
#include <regex>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

/// A player who has nothing but the lines that are spoken.
class Listener {
 public:
  explicit Listener(Client& client) : client_(client) {}

  /// Presses the key, asks to hear everything again, and returns all that was said.
  std::string press(const std::string& key) {
    const std::size_t start = client_.transcript().size();
    client_.type(key + '\x12').await_that("the whole telling", [&](const std::string&) {
      return std::regex_search(client_.transcript().substr(start),
                               std::regex("Keys: [^\n]*\n[^\n]|Press Enter"));
    });
    return client_.transcript().substr(start);
  }

 private:
  Client& client_;
};

}  // namespace

TEST_CASE("the tutorial is won from spoken lines alone, and is the same game as on a grid") {
  const Server server;
  server.add_player("ada");
  Client ada(server.ssh("ada", {"-t"}) + Words{"play", "tutorial", "--spoken"});
  ada.await("People: Lastlighter");
  Listener listener(ada);
  std::string said = listener.press("\r");
  bool is_explored = false;
  for (int keys = 0; keys < 1000 && !contains(said, "Press Enter"); ++keys) {
    is_explored =
        is_explored || contains(said, "is explored") || contains(said, "goes to the stairs");
    said = listener.press(contains(said, "You are too")            ? "."
                          : !contains(said, "No enemy is in view") ? "\t"
                          : is_explored                            ? ">"
                                                                   : "o");
  }
  CHECK_THAT(said, Catch::Contains("You have won!"));
  CHECK_THAT(ada.transcript(),
             Catch::Contains("Enemy: ") && Catch::Contains("Exit: ") && Catch::Contains("2 east"));
  CHECK_THAT(ada.transcript().substr(ada.transcript().find("Who goes down")),
             !Catch::Contains("\x1b["));
  CHECK(server.await_verdict(1).at("verdict") == "verified");
}

TEST_CASE("the screen reader is offered before registering, and the account keeps it") {
  const Server server;
  Client visitor = server.lobby();
  visitor.await("Screen reader").type("S").await("Chosen: ");
  visitor.type("rada\rsecret\rsecret\r").await("Logged in as ada");
  REQUIRE(
      eventually([&] { return !server.database().run("select from spoken_accounts").empty(); }));
  server.lobby().await("Log in").type("lada\rsecret\r").await("Chosen: ");
}

TEST_CASE("a click chooses a line of the lobby, and a cell of the map is travelled to") {
  const Server server;
  server.add_player("ada");
  const auto click = [](Client& client, const std::string& text, int further = 0) {
    const std::string screen = client.await(text).screen();
    const std::string before = screen.substr(0, screen.find(text));
    const auto column = static_cast<int>(before.size() - before.rfind('\n')) + further;
    client.type("\x1b[<0;" + std::to_string(column) + ';' +
                std::to_string(std::ranges::count(before, '\n') + 1) + 'M');
  };
  Client ada = server.lobby("ada");
  click(ada, "Play");
  click(ada, "Play the tutorial");
  click(ada, "begin");
  ada.await("Turn 0");
  click(ada, "@", 4);
  ada.await_gone("Turn 0").await("Turn ");
}

}  // namespace gloam::test
