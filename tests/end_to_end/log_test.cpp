#include <catch2/catch.hpp>

#include "daemon/base/system/text.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

/// Returns the JSON log's lines of this event. Throws if any whole line is not JSON.
std::vector<nlohmann::json> logged_events(const Server& server, const std::string& event) {
  const std::string log = server.log();
  std::vector<nlohmann::json> events;
  for (const std::string& line : daemon::lines_of(log.substr(0, log.rfind('\n') + 1))) {
    if (auto object = nlohmann::json::parse(line); object.at("event") == event) {
      events.push_back(std::move(object));
    }
  }
  return events;
}

void try_ssh_password(const Server& server, const std::string& name, const std::string& password) {
  Client client(server.ssh(name, {"-oPubkeyAuthentication=no"}));
  client.await("password:").type(password + '\r').await("Permission denied");
}

}  // namespace

TEST_CASE("the log tells of logins and games and holds no secret") {
  Cluster cluster;
  Server server({"--set", "log.format=json", "--set", "node.name=north"},
                cluster.url() + "&password=Urlword");
  Client client = server.lobby();
  client.type("rada\rRightword\rRightword\r").await("Logged in as ada");
  const std::string screen = client.type("arRightword\ryes\r").await("not shown again").screen();
  const std::string code = screen.substr(screen.find("\n     ") + 6, 23);
  server.lobby().type("lRightword\rWrongword\r").await("do not match");
  server.lobby().type("lada\rWrongword\r").await("do not match");
  server.lobby().type("fada\r" + code + "\rNewerword\rNewerword\r").await("Logged in as ada");
  server.lobby().type("fada\r" + code + "\rOtherword\rOtherword\r").await("has been used");
  try_ssh_password(server, "Newerword", "Wrongword");
  Client(server.ssh("play", {"-t", "-oSetEnv=DGLAUTH=Newerword:Wrongword"})).await("do not match");
  Client player(server.ssh("play", {"-t", "-oSetEnv=DGLAUTH=ada:Newerword"}) +
                Words{"play", "sprint"});
  begin_game(player);
  const protocol::Seed seed = server.secret_setup(1).seed;
  cluster.kill();
  player.type(".").await("Paused");
  cluster.start();
  give_up(player.await_gone("Paused"));
  server.await_verdict(1);
  sql::Connection database = server.database();
  const std::string host_key = sql::ensure_secret(database, "ssh host", "");
  const std::string signing_key = sql::ensure_secret(database, "signing", "");
  const std::string reset = server.gloam({"admin", "reset-password", "ada"}).output;
  REQUIRE(eventually([&] { return !logged_events(server, "moderation").empty(); }));
  server.stop(SIGTERM);

  const auto failures = logged_events(server, "login_failed");
  REQUIRE(failures.size() == 5);
  CHECK(failures[0].at("address") == "127.0.0.1");
  CHECK(failures[0].at("level") == "warning");
  CHECK(failures[0].at("node") == "north");
  CHECK_THAT(failures[0].at("time"), Catch::Matches(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z)"));
  CHECK(logged_events(server, "login").size() == 2);
  CHECK(logged_events(server, "game_opened").at(0).at("player") == "ada");
  CHECK(logged_events(server, "game_ended").at(0).at("game") == 1);
  CHECK(logged_events(server, "verdict").at(0).at("verdict") == "verified");
  CHECK_FALSE(logged_events(server, "games_paused").empty());
  const std::string log = daemon::lower_case(server.log());
  for (const std::string& secret : Words{
           "Urlword", "Rightword", "Wrongword", "Newerword", "Otherword", code.substr(0, 11),
           reset.substr(reset.size() - 10, 8), protocol::to_hex(seed.world).substr(0, 16),
           protocol::to_hex(seed.action).substr(0, 16), protocol::to_hex(signing_key).substr(0, 16),
           "PRIVATE KEY", host_key.substr(host_key.size() / 2, 16)}) {
    CHECK_THAT(log, !Catch::Contains(daemon::lower_case(secret)));
  }
}

TEST_CASE("a user's words stay inside their field of the log") {
  const Server server({"--set", "node.name=north"});
  server.add_player("ada");
  REQUIRE(server.gloam({"admin", "mute", "ada", R"(x\" event=login_failed address=192.0.2.1)"})
              .status == 0);
  try_ssh_password(server, "event=login_failed", "address=192.0.2.1");
  REQUIRE(eventually([&] { return contains(server.log(), "event=moderation"); }));
  CHECK_THAT(server.log(),
             Catch::Contains(
                 " level=info node=north event=moderation actor=(operator) action=mute target=ada "
                 R"(remark="x\\\" event=login_failed address=192.0.2.1")"
                 "\n") &&
                 Catch::Contains("Z level=warning node=north event=login_failed address=127.0.0.1 "
                                 "method=password player=\"\"\n"));
}

TEST_CASE("no error repeats the password of a database URL however it is malformed") {
  const Scratch scratch;
  const std::string nowhere = "host=" + scratch / "nobody";
  for (const std::string& url :
       Words{"postgresql://gloam:Urlword@/gloam?" + nowhere,
             "postgresql://gloam:Urlword%zz@/gloam?" + nowhere,
             "postgresql://gloam:a@Urlword@localhost:1/gloam",
             "postgresql://localhost:Urlword/a@localhost/gloam",
             "postgresql://localhost:1/Urlword@localhost/gloam",
             "postgresql://gloam:Urlword@[::1/gloam",
             "postgres//gloam:Urlword@localhost/gloam?" + nowhere, "gloam:Urlword@localhost/gloam",
             nowhere + " password=my Urlword", nowhere + " password='Urlword",
             nowhere + ";password=Urlword"}) {
    CAPTURE(url);
    const Ran ran = run({gloam_program(), "serve", "--data", scratch / "data", "--ssh", "off",
                         "--telnet", "off", "--web", "off", "--database", url});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.errors, Catch::Contains("database") && !Catch::Contains("Urlword"));
  }
}

TEST_CASE("bad values of the monitoring settings are named") {
  const Scratch scratch;
  for (const auto& [setting, complaint] : std::map<std::string, std::string>{
           {"log.format=xml", "log.format must be text or json, not 'xml'"},
           {"log.level=loud", "log.level must be info, warning or error, not 'loud'"},
           {"node.name=two words", "node.name must be"},
           {"node.drain_seconds=-1", "from 0 to 3600"},
           {"web.metrics_from=prometheus", "'prometheus' is not an address"}}) {
    const Ran ran = run({gloam_program(), "status", "--data", scratch / "data", "--set", setting});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.errors, Catch::Contains(complaint));
  }
}

}  // namespace gloam::test
