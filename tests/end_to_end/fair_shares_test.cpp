#include <catch2/catch.hpp>
#include <sys/socket.h>

#include <csignal>
#include <list>
#include <random>

#include "daemon/base/scheduling/lanes.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "daemon/viewing/screens/exports.hpp"
#include "ops/bench/clients/ssh_client.hpp"
#include "sql/store/games/leases.hpp"
#include "tests/end_to_end/scrape.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tcp.hpp"

namespace gloam::test {
namespace {

using ops::SshClient;

/// While this object lives, every query that reads the table waits and keeps its slot.
class LockedTable {
 public:
  LockedTable(const Server& server, sql::Statement lock)
      : database_(server.database()), transaction_(database_) {
    database_.run("set local idle_in_transaction_session_timeout = 0");
    database_.run(lock);
  }

 private:
  sql::Connection database_;
  sql::Transaction transaction_;
};

protocol::Log keys_that_do_nothing(std::size_t count) {
  std::minstd_rand random;
  protocol::Log log{protocol::key_event(protocol::Key::enter)};
  while (log.size() < count) {
    log.push_back(protocol::key_event(protocol::key_of('~')));
    log.back().delay_cs = random() % 8000;
  }
  return log;
}

struct SharedServer {
  explicit SharedServer(const Words& options = {})
      : server(Words{"--set", "limits.spare_loopback=false"} + options) {
    server.add_player("ada");
  }

  SshClient visitor_at(const std::string& address) const {
    SshClient client(server.port(), address);
    client.log_in("play", {nullptr, nullptr});
    return client;
  }

  void end_a_game() const {
    Client player = server.play("ada");
    give_up(begin_game(player));
    server.await_verdict(1);
  }

  void add_practice_game(const protocol::Log& log) const {
    const daemon::Sandbox sandbox;
    sql::Connection database = server.database();
    sql::add_game(database, sql::find_account(database, "ada").value(), practice_setup("moth"),
                  daemon::entry_for(daemon::Engine::load(sandbox, contents_of(real_engine()))),
                  log);
  }

  Server server;
};

std::string series_of(const std::string& name, const std::string& queue) {
  return "gloam_queue_" + name + "{queue=\"" + queue + "\"}";
}

}  // namespace

TEST_CASE_METHOD(SharedServer, "downloads that nobody waits for are dropped and hold up no list") {
  end_a_game();
  const LockedTable lock(server, "lock table game_seeds");
  SshClient client = visitor_at("127.0.0.2");
  client.run("replay 1");
  client.run("replay 1");
  await_metric(server, series_of("running", "downloads"), 2);
  // Together these ask for more than one address may have waiting.
  std::list<SshClient> others;
  while (others.size() < 10) {
    others.push_back(visitor_at("127.0.0.2"));
  }
  for (int round = 1; round <= 3; ++round) {
    std::vector<SshClient::Channel> channels;
    for (SshClient& other : others) {
      std::generate_n(std::back_inserter(channels), 4, [&] { return other.run("replay 1"); });
    }
    // A command that is closed before the server has begun it never comes to the queue.
    await_metric(server, series_of("waiting", "downloads"), 40);
    std::ranges::for_each(channels, SshClient::close);
    await_metric(server, series_of("abandoned_total", "downloads"), 40 * round);
  }
  CHECK(server.list({"scores"}).size() == 1);
}

TEST_CASE_METHOD(SharedServer,
                 "a saturated queue shows with its address and keeps room for others") {
  end_a_game();
  SshClient heavy = visitor_at("127.0.0.2");
  SshClient light = visitor_at("127.0.0.3");
  SshClient::Channel last = nullptr;
  {
    const LockedTable lock(server, "lock table game_seeds");
    for (int count = 0; count < 4; ++count) {
      last = heavy.run("replay 1");
    }
    await_health(server, "saturated: downloads");
    CHECK(server.get("/healthz").status == 200);
    CHECK(scrape(server).at(R"(gloam_saturated{resource="downloads"})") == 1);
    CHECK_THAT(server.log(),
               Catch::Contains("event=saturated resource=downloads address=127.0.0.2"));
    CHECK(eventually([&] {
      const Ran status = server.gloam({"status"});
      return status.status == 1 &&
             contains(status.output, "is saturated with downloads, most of all by 127.0.0.2");
    }));
    light.run("replay 1");
    await_metric(server, series_of("running", "downloads"), 3);
  }
  CHECK_FALSE(SshClient::read(last, std::chrono::minutes(1)).empty());
  await_health(server, "ok");
  CHECK_THAT(server.log(), Catch::Contains("event=relieved resource=downloads"));
}

TEST_CASE_METHOD(SharedServer, "the passwords of clients who have disconnected are not hashed") {
  const LockedTable lock(server, "lock table account_keys");
  for (int number = 2; number < 32; ++number) {
    SshClient(server.port(), "127.0.0." + std::to_string(number)).send_password("ada", "guess");
  }
  REQUIRE(eventually([&] {
    const auto metrics = scrape(server);
    return metrics.at(series_of("abandoned_total", "passwords")) > 0 &&
           metrics.at(series_of("waiting", "passwords")) == 0;
  }));
}

TEST_CASE_METHOD(SharedServer, "guesses at an account slow down and its owner still gets in") {
  server.add_password_player("bob");
  const auto try_from = [&](int number, const std::string& name, const std::string& password) {
    return SshClient(server.port(), "127.0.0." + std::to_string(number))
        .try_password(name, password);
  };
  const auto is_turned_away = [&](int number) {
    try {
      try_from(number, "bob", "guess");
    } catch (const std::runtime_error&) {
      // The server sends a banner and disconnects.
    }
    return contains(server.log(), "limit=guess address=127.0.0.2 player=bob");
  };
  for (int count = 0; count < 15; ++count) {
    CHECK_FALSE(try_from(2 + count / 3, "bob", "guess"));
  }
  CHECK_THAT(server.log(), Catch::Contains("address=127.0.0.2 method=password player=bob"));
  // The account's allowance grows by one a minute, which a slow machine may have seen.
  CHECK((is_turned_away(2) || is_turned_away(2)));
  CHECK_FALSE(try_from(9, "bob", "a typo"));
  CHECK(try_from(9, "bob", "secret"));
}

TEST_CASE("a watcher who may start no engine gets one that runs") {
  const SharedServer shared({"--set", "limits.viewers=32"});
  Client player = shared.server.play("ada");
  begin_game(player);
  std::vector<SshClient> clients;
  int columns = 80;
  const auto watch_from = [&](const std::string& address) {
    clients.push_back(shared.visitor_at(address));
    for (int count = 0; count < 4; ++count, columns += 10) {
      SshClient::await_text(clients.back().run("watch ada", protocol::Size{columns, 24}), "Turn");
    }
  };
  watch_from("127.0.0.2");
  watch_from("127.0.0.2");
  await_metric(shared.server, "gloam_viewers", 2);
  watch_from("127.0.0.3");
  await_metric(shared.server, "gloam_viewers", 4);
}

TEST_CASE("viewers that have run out show as saturated") {
  const SharedServer shared({"--set", "limits.viewers=1"});
  Client player = shared.server.play("ada");
  begin_game(player);
  Client watcher = shared.server.watch("ada");
  watcher.await("Turn 0");
  CHECK(eventually([&] {
    watcher.type("r");
    return shared.server.get("/healthz").body == "saturated: viewers\n";
  }));
  CHECK_THAT(shared.server.log(), Catch::Contains("resource=viewers address=127.0.0.1"));
  shared.server.watch("ada", "play", {.size = {200, 60}}).await("Turn 0");
}

TEST_CASE_METHOD(SharedServer, "an export gives up its place when its client disconnects") {
  end_a_game();
  const LockedTable lock(server, "lock table game_seeds");
  const auto ask = [&] {
    daemon::Descriptor line = dial(server.web_port());
    const std::string_view request =
        "GET /games/1/replay.ttyrec HTTP/1.1\r\nHost: localhost\r\n\r\n";
    REQUIRE(send(line.get(), request.data(), request.size(), 0) == std::ssize(request));
    return line;
  };
  // Others keep the threads busy, so that this one waits.
  const int threads =
      daemon::lane_sizes().at(static_cast<std::size_t>(daemon::Lane::exports)).slots;
  std::list<Process> others;
  for (int number = 0; number < threads; ++number) {
    others.emplace_back(
        Words{"curl", "--interface", "127.0.0." + std::to_string(number + 2), "-so", "/dev/null",
              "127.0.0.1:" + std::to_string(server.web_port()) + "/games/1/replay.cast"});
  }
  await_metric(server, series_of("running", "exports"), threads);
  for (int count = 1; count <= 2; ++count) {
    {
      const daemon::Descriptor line = ask();
      await_metric(server, series_of("waiting", "exports"), 1);
    }
    await_metric(server, series_of("abandoned_total", "exports"), count);
  }
}

TEST_CASE("a recording costs in proportion to its frames") {
  const daemon::Sandbox sandbox;
  const auto engine = daemon::Engine::load(sandbox, contents_of(real_engine()));
  const auto record = [&](std::size_t idle_keys) {
    protocol::Log log = keys_that_do_nothing(idle_keys);
    log.insert(log.end(), 3, protocol::key_event(protocol::key_of('.')));
    std::vector<std::string> frames;
    int questions = 0;
    daemon::export_recording(sandbox, engine, practice_setup("moth"), log,
                             daemon::Recording::ttyrec, [&](std::string_view frame) {
                               ++questions;
                               if (!frame.empty()) {
                                 // The frame's time is left out.
                                 frames.emplace_back(frame.substr(8));
                               }
                             });
    return std::pair(frames, questions);
  };
  const auto [frames, questions] = record(100'000);
  CHECK(frames == record(10).first);
  CHECK(questions < 500);
}

TEST_CASE_METHOD(SharedServer, "the replay of a resume is dropped when its player goes") {
  protocol::Log log = keys_that_do_nothing(900'000);
  log.push_back({.kind = protocol::EventKind::detach});
  add_practice_game(log);
  Client player = server.resume("ada");
  std::vector<pid_t> engines;
  REQUIRE(eventually([&] { return !(engines = server.engines()).empty(); }));
  kill(engines.front(), SIGSTOP);
  player.drop_connection();
  CHECK(eventually([&] { return server.game(1).at("state") == "saved"; }));
  CHECK_THAT(server.log(), !Catch::Contains("engine_fault"));
  server.resume("ada").await("Turn 0");
}

TEST_CASE("an account's practice games have a share of storage and can be removed") {
  const SharedServer shared({"--set", "limits.storage_mib=1"});
  const Server& server = shared.server;
  shared.add_practice_game(keys_that_do_nothing(100'000));
  Client player = server.resume("ada");
  give_up(player.await("Turn 0"));
  server.await_verdict(1);

  server.play("ada", {"--seed", "lamp"}).await("your practice games fill your share of storage");
  server.lobby("ada").type("uada\r\rrty").await("Your practice games fill your share");
  server.play("ada").await("recommended");
  server.lobby("ada").type("aPyes\r").await("Practice games removed: 1.");
  CHECK(server.get("/games/1").status == 410);
  server.play("ada", {"--seed", "lamp"}).await("recommended");
}

}  // namespace gloam::test
