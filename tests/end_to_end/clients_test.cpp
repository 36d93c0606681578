#include <catch2/catch.hpp>

#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {

TEST_CASE("telnet gives the same lobby and games with a warning before a password") {
  const Server server;
  const protocol::Setup setup = practice_setup("moth");
  Client client = server.telnet({}, {.size = {255, 40}, .term = "vt100"});
  client.await("Register").type("r").await("This line is not encrypted");
  client.type("ada\rsecret\rsecret\r").await("Logged in as ada").type("tsmoth\r\r");
  client.await_screen(screen_after(setup, "\r", {255, 40}));
  client.resize({100, 30});
  client.await_screen(screen_after(setup, "\r", {100, 30}));
  client.type(".")
      .await("Turn 1")
      .type("S")
      .await("saved")
      .type("q")
      .await("Farewell")
      .await_exit();
  CHECK(typed(server.unfinished_log(1)) == "\r.S");
  CHECK_FALSE(contains(client.transcript(), "secret"));
  CHECK_FALSE(contains(client.transcript(), "38;5;"));

  Client by_ssh = server.lobby();
  CHECK_FALSE(contains(by_ssh.type("l").await("Name:").screen(), "not encrypted"));
}

TEST_CASE("a bare connection that negotiates nothing can play with any spelling of Enter") {
  const Server server;
  const auto line = dial(server.telnet_port());
  Emulator terminal({});
  const auto exchange = [&](const std::string& bytes, const std::string& expected) {
    daemon::write_all(line.get(), bytes, "send");
    REQUIRE(eventually([&] {
      terminal.feed(take_bytes(line));
      return contains(terminal.text(), expected);
    }));
  };
  exchange("rada\r", "Password:");
  exchange("\nsecret\r", "Password again:");
  exchange(std::string(1, '\0') + "secret\n", "Logged in as ada");
  exchange("tsmoth\r\n", "recommended");
  exchange(
      "\r\n\x1b"
      "Ou",
      "Turn ");
  exchange("\x1b[A", "Turn ");
  exchange("S", "saved");
  CHECK(typed(server.unfinished_log(1)) == "\r5\x1b[AS");
}

TEST_CASE("the automatic login of dgamelaunch works on both transports") {
  const Server server;
  server.add_password_player("ada");
  server.telnet({"-l", "ada:secret"}).await("Logged in as ada").await("came over telnet");
  server.telnet({"-l", "ada:wrong"}).await("Welcome, visitor").await("do not match");
  server.telnet({"-l", "ada"}).await("Welcome, visitor");
  const Words ssh = server.ssh("play", {"-t", "-oSetEnv=DGLAUTH=ada:secret"});
  Client(ssh).await("Logged in as ada");
  Client(ssh + Words{"play sprint"}).await("recommended");
  CHECK(Client(server.ssh("play", {"-t", "-oSetEnv=DGLAUTH=ada:wrong"}) + Words{"play"})
            .await("do not match")
            .await_exit() == 1);
}

TEST_CASE("plink and dbclient log in and play") {
  const Server server;
  server.add_password_player("ada");
  const std::string greeting = server.greeting();
  const std::string port = std::to_string(server.port());
  const Words home{"env", "HOME=" + server.scratch() / "", "DROPBEAR_PASSWORD=secret"};
  const Words plink{"plink",    "-batch",
                    "-noagent", "-no-antispoof",
                    "-hostkey", greeting.substr(greeting.find("SHA256:"), 50),
                    "-pw",      "secret",
                    "-P",       port};
  const Words program =
      home + (GENERATE(true, false) ? plink : Words{"dbclient", "-y", "-y", "-p", port});
  CAPTURE(program);
  CHECK(run(program + Words{"play@127.0.0.1", "scores"}).output == "No scores yet.\n");
  CHECK(Client(program + Words{"-t", "play@127.0.0.1"})
            .await("Welcome, visitor")
            .type("q")
            .await_exit() == 0);
  Client client(program + Words{"-t", "ada@127.0.0.1", "play sprint --seed moth"});
  client.await("recommended").type("\r.").await_screen(screen_after(practice_setup("moth"), "\r."));
  give_up(client);
}

TEST_CASE("a dropped connection leaves nothing behind on any screen") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  {
    Client first = server.play("bob");
    give_up(begin_game(first));
    server.await_verdict(1);
  }
  Client watched = server.play("bob");
  begin_game(watched);
  server.lobby("ada").await("Playing now: 1");
  for (const auto& [keys, text] :
       std::vector<std::pair<std::string, std::string>>{{"tsmo", "Seed:"},
                                                        {"ps", "recommended"},
                                                        {"ps\x14", "Say:"},
                                                        {"w\r", "LIVE"},
                                                        {"w\rr", "End live"},
                                                        {"w\rthi", "Say: hi"},
                                                        {"sr", "key "},
                                                        {"s\r/x", "Search: x"},
                                                        {"aa", "Public keys"}}) {
    CAPTURE(keys);
    server.lobby("ada").type(keys).await(text).drop_connection();
    CHECK(eventually([&] { return server.engines().size() == 1; }));
  }
  watched.await_gone("Watching");
  CHECK(server.list({"who"}).size() == 1);
}

TEST_CASE("an engine killed while it starts leaves one writer and a playable game") {
  const Server server;
  server.add_player("ada");
  Client client = server.play("ada");
  std::vector<pid_t> engines;
  REQUIRE(eventually([&] { return !(engines = server.engines()).empty(); }));
  kill(engines.front(), SIGKILL);
  give_up(begin_game(client));
  CHECK(server.await_verdict(1).at("verdict") == "verified");
}

}  // namespace gloam::test
