#include <catch2/catch.hpp>

#include "daemon/play/blitz/blitz_clock.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using namespace std::chrono_literals;
using daemon::ClockNote;
using protocol::EventKind;

void hold_blitz(const Server& server, int bank_seconds, int pauses, int pause_seconds = 600) {
  server.add_player("ada");
  create_tournament(
      server,
      cup_rules("quick", "[blitz]\nmove_seconds = 1\nbank_seconds = " +
                             std::to_string(bank_seconds) + "\npauses = " + std::to_string(pauses) +
                             "\npause_seconds = " + std::to_string(pause_seconds) + "\n"));
}

std::vector<ClockNote> clock_notes(const Server& server) {
  std::vector<ClockNote> notes;
  for (const protocol::Event& event : server.unfinished_log(1)) {
    if (event.kind == EventKind::clock) {
      notes.push_back(ClockNote::decode(event.data).value());
    }
  }
  return notes;
}

/// The last note of the first sitting and the first note of the second, once that has begun.
std::pair<ClockNote, ClockNote> notes_round_return(const Server& server) {
  std::optional<ClockNote> before;
  std::optional<ClockNote> after;
  REQUIRE(eventually([&] {
    int sittings = 0;
    for (const protocol::Event& event : server.unfinished_log(1)) {
      sittings += event.kind == EventKind::attach ? 1 : 0;
      if (event.kind == EventKind::clock && !after) {
        (sittings == 1 ? before : after) = ClockNote::decode(event.data);
      }
    }
    return after.has_value();
  }));
  return {before.value(), after.value()};
}

void await_bank_in_use(Client& client) { client.await("Move 0:00").await_gone("Bank 10:00"); }

std::string bank_on(const std::string& screen) { return screen.substr(screen.find("Bank "), 10); }

/// Returns once a clock that does run, on a healthy server, has shown two seconds pass.
void await_ticks_of_another_clock() {
  const Server healthy;
  hold_blitz(healthy, 600, 0);
  Client client = play_in(healthy, "ada", "quick");
  await_bank_in_use(client);
  for (int tick = 0; tick < 2; ++tick) {
    client.await_gone(bank_on(client.await("Bank ").screen()));
  }
}

void await_parting_note(const Server& server) {
  REQUIRE(
      eventually([&] { return count_events(server.unfinished_log(1), EventKind::detach) == 1; }));
}

}  // namespace

TEST_CASE("time-outs are logged and shown and the game verifies") {
  const Server server;
  hold_blitz(server, 0, 0);
  Client client = play_in(server, "ada", "quick");
  client.await("Your time runs out").type("i").await("you wait. (x");
  CHECK(count_events(server.unfinished_log(1), EventKind::time_out) >= 2);
  client.type("\x1b[27uQyes\r").await("Press Enter");
  CHECK(server.await_verdict(1).at("verdict") == "verified");
  const std::string file = server.scratch().write("1.gloam", server.ask({"replay", "1"}).output);
  CHECK_THAT(server.gloam({"replay", file, "--format", "keys"}).output,
             Catch::Contains("(timed out)"));
}

TEST_CASE("keys that take no turn and the chat do not hold off a time-out") {
  const Server server;
  hold_blitz(server, 0, 0);
  Client client = play_in(server, "ada", "quick");
  client.await("Turn ");
  const auto time_outs = [&] {
    return count_events(server.unfinished_log(1), EventKind::time_out);
  };
  const std::uint32_t before = time_outs();
  SECTION("keys") {
    client.await_that("more time-outs", [&](const auto&) {
      client.type(" ");
      return time_outs() >= before + 2;
    });
  }
  SECTION("the chat") {
    client.type("\x14");
    client.await_that("more time-outs", [&](const auto&) { return time_outs() >= before + 2; });
  }
  CHECK(server.game(1).at("state") == "live");
}

TEST_CASE("a slow move is paid for from the bank") {
  const Server server;
  hold_blitz(server, 600, 0);
  Client client = play_in(server, "ada", "quick");
  await_bank_in_use(begin_game(client));
  client.type(".").await("Turn 1");
  CHECK(clock_notes(server).back().left.bank <= 599s);
  CHECK(count_events(server.unfinished_log(1), EventKind::time_out) == 0);
}

TEST_CASE("a pause holds the clock until a key") {
  const Server server;
  hold_blitz(server, 600, 1);
  Client client = play_in(server, "ada", "quick");
  begin_game(client).await("Ctrl-G pauses (1 left)").type("\x07").await("Any key goes on");
  client.type(".").await("No pauses left").type("\x07.").await("Turn 1");
  CHECK(typed(server.unfinished_log(1)) == "\r.");
  CHECK(clock_notes(server).back().left.pauses == 0);
}

TEST_CASE("a pause ends by itself") {
  const Server server;
  hold_blitz(server, 600, 2, 1);
  Client client = play_in(server, "ada", "quick");
  begin_game(client).await("Ctrl-G pauses (2 left)").type("\x07");
  client.await("Ctrl-G pauses (1 left)").type(".").await("Turn 1");
  CHECK(clock_notes(server).back().left.pauses == 1);
}

TEST_CASE("a dropped line spends a pause") {
  const Server server;
  hold_blitz(server, 600, 1);
  play_in(server, "ada", "quick").await("Bank").drop_connection();
  await_parting_note(server);
  Client client = play_in(server, "ada", "quick");
  client.await("Any key goes on");
  const auto [before, after] = notes_round_return(server);
  CHECK(after.left.bank == before.left.bank);
  CHECK(after.left.pause < 600s);
  client.type(" ").await("No pauses left");
}

TEST_CASE("coming back with no pause left buys no time") {
  const Server server;
  hold_blitz(server, 600, 0);
  Client first = play_in(server, "ada", "quick");
  await_bank_in_use(first);
  SECTION("after leaving") { first.type("\x03").await_exit(); }
  SECTION("by a second login") {}
  const Client second = play_in(server, "ada", "quick");
  const auto [before, after] = notes_round_return(server);
  CHECK(after.left.move == 0s);
  CHECK(after.left.bank < std::min<daemon::BlitzTime>(before.left.bank, 599s));
}

TEST_CASE("a long absence costs one time-out") {
  const Server server;
  hold_blitz(server, 0, 0);
  play_in(server, "ada", "quick").await("Bank").type("\x03").await_exit();
  const ClockNote parting = clock_notes(server).back();
  REQUIRE(eventually(
      [&] { return std::chrono::system_clock::now().time_since_epoch() > parting.at + 3s; }));
  const std::size_t old_events = server.unfinished_log(1).size();
  Client client = play_in(server, "ada", "quick");
  protocol::Log time_outs;
  client.await_that("two time-outs", [&](const auto&) {
    time_outs = server.unfinished_log(1);
    time_outs.erase(time_outs.begin(), time_outs.begin() + static_cast<long>(old_events));
    return count_events(time_outs, EventKind::time_out) >= 2;
  });
  CHECK(notes_round_return(server).second.left.has_run_out());
  std::uint32_t between_cs = 0;
  auto event = std::ranges::find(time_outs, EventKind::time_out, &protocol::Event::kind);
  do {
    between_cs += (++event)->delay_cs;
  } while (event->kind != EventKind::time_out);
  CHECK(between_cs >= 99);
}

TEST_CASE("a server that stops or is killed costs neither bank nor pause") {
  Server server;
  hold_blitz(server, 600, 2);
  Client first = play_in(server, "ada", "quick");
  await_bank_in_use(begin_game(first));
  first.type("\x07").await("Any key goes on").type(" .").await("Turn 1");
  server.stop(GENERATE(SIGTERM, SIGKILL));
  server.start();
  Client second = play_in(server, "ada", "quick");
  second.await("Ctrl-G pauses (1 left)");
  const auto [before, after] = notes_round_return(server);
  CHECK(before.left.bank <= 599s);
  CHECK(after.left.bank == before.left.bank);
}

TEST_CASE("the clock stands still while the database is away") {
  Cluster cluster;
  const Server server({}, cluster.url());
  hold_blitz(server, 600, 1);
  Client client = play_in(server, "ada", "quick");
  await_bank_in_use(begin_game(client));
  cluster.kill();
  client.await("The clock is stopped");
  const std::string bank = bank_on(client.screen());
  await_ticks_of_another_clock();
  client.type(".").await("Paused");
  CHECK(bank_on(client.screen()) == bank);
  cluster.start();
  client.await("Turn 1").await("Ctrl-G pauses (1 left)");
  CHECK(count_events(server.unfinished_log(1), EventKind::time_out) == 0);
}

TEST_CASE("time-outs do not keep an idle player connected") {
  const Server server({"--set", "limits.idle_seconds=6"});
  hold_blitz(server, 0, 0);
  Client client = play_in(server, "ada", "quick");
  // A key that takes no turn keeps the player connected until the time-outs have begun.
  client.await("Turn ").await_that("a time-out", [&](const auto&) {
    client.type(" ");
    return count_events(server.unfinished_log(1), EventKind::time_out) > 0;
  });
  CHECK(client.await("were idle").await_exit() == 1);
}

TEST_CASE("an idle player's clock stands still while the database is frozen") {
  Cluster cluster;
  const Server server({}, cluster.url());
  hold_blitz(server, 600, 1);
  Client client = play_in(server, "ada", "quick");
  await_bank_in_use(begin_game(client));
  cluster.signal(SIGSTOP);
  client.await("The clock is stopped");
  const std::string bank = bank_on(client.screen());
  await_ticks_of_another_clock();
  CHECK(bank_on(client.screen()) == bank);
  cluster.signal(SIGCONT);
  client.await("Ctrl-G pauses (1 left)").type(".").await("Turn 1");
}

}  // namespace gloam::test
