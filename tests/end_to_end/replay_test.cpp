#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "daemon/terminal/painter.hpp"
#include "game/engine/run/run.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::test {
namespace {

struct ReplayedGame {
  Words gloam(const Words& words) const {
    return Words{gloam_program()} + words + Words{"--data", scratch / "data"};
  }
  Ran exported(const std::string& format) const {
    return run(gloam({"replay", file, "--format", format}));
  }

  /// What the bar says after this many keys.
  std::string at_key(std::int64_t count) const {
    const std::string all = game.result.text("keys");
    return fmt::format("key {:>{}}/{}", count, all.size(), all);
  }

  /// How many keys it takes until the status has this value.
  std::int64_t keys_until(std::string_view name, int value) const {
    engine::Run follower(game.setup);
    for (const protocol::Event& event : game.log) {
      follower.apply(event);
      if (follower.status().number(name) >= value) {
        break;
      }
    }
    return follower.status().number("keys");
  }

  /// How many keys it takes to reach each milestone.
  std::vector<std::int64_t> milestones() const {
    engine::Run follower(game.setup);
    std::vector<std::int64_t> found;
    for (const protocol::Event& event : game.log) {
      follower.apply(event);
      found.insert(found.end(), follower.take_milestones().size(),
                   follower.status().number("keys"));
    }
    return found;
  }

  /// Returns the last screen as a terminal with or without Unicode shows it.
  std::string last_screen(bool has_unicode) const {
    ui::Game shown(game.setup);
    ui::Viewport viewport;
    protocol::Screen screen;
    for (const protocol::Event& event : game.log) {
      shown.apply(event);
      shown.draw(screen, viewport, {.is_onlooker = true});
    }
    Emulator terminal({});
    terminal.feed(daemon::paint(protocol::Screen({0, 0}), screen, {.has_unicode = has_unicode}));
    return terminal.text();
  }

  Scratch scratch;
  protocol::Replay game = bot_replay("won");
  std::string file = scratch.write("won.gloam", protocol::encode_replay(game));
};

}  // namespace

TEST_CASE_METHOD(ReplayedGame, "the keys that move a replay") {
  const std::int64_t last = game.result.number("keys");
  Client client(gloam({"replay", file}), {.term = "vt100"});
  client.await("Playing").await("Turn ").type(" ").await("Paused");
  client.type("\x1bOH").await(at_key(0)).await("Who goes down?");
  client.type("\x1b[C").await(at_key(1)).type(".").await(at_key(2));
  client.await(fmt::format("{} {} | ? help", name(game.log[0].key()), name(game.log[1].key())));
  client.type("\x1b[6~").await(at_key(52)).type("\x1b[D").await(at_key(51));
  client.type("\x1b[5~").await(at_key(1)).type(",").await(at_key(0));
  client.type("]]").await(at_key(keys_until("depth", 2))).await("Depth 2/5");
  client.type("]").await(at_key(keys_until("depth", 3)));
  client.type("[").await(at_key(keys_until("depth", 2)));
  client.type("[").await(at_key(keys_until("depth", 1)));
  const auto stops = milestones();
  client.type("n").await(at_key(stops.at(1))).type("p").await(at_key(stops.at(0)));
  client.type("p").await("There is no earlier milestone.");
  client.type("m").await("reached the").type("\x1b[Bjj\x1b[A\r").await(at_key(stops.at(2)));
  client.type("g").await("Go to a turn").type("3009\x7f\r").await(at_key(keys_until("turns", 300)));
  client.type("gd4\r").await(at_key(keys_until("depth", 4)));
  client.type("gd9\r").await("has not reached depth 9").type("gx\r").await("neither a turn");
  client.type("\x1bOF").await(at_key(last)).await("You have won").await("The end");
  client.type(",").await(at_key(last - 1)).type("--").await("1/4x").type("+++++++++").await("64x");
  client.type("\x1b[5~ ").await("The end");
  CHECK(client.type("q").await_exit() == 0);
  CHECK_THAT(client.transcript(), !Catch::Contains("38;5;"));
  CHECK(std::ranges::all_of(client.transcript(), [](unsigned char byte) { return byte < 0x80; }));
}

TEST_CASE_METHOD(ReplayedGame, "the keys that show more of a replay") {
  Client client(gloam({"replay", file}));
  client.await("Playing").type("gd2\r").await("Depth 2/5").await("Paused");
  client.type("c").await("Defence").type("i").await(" Pack ").type("i").await_gone(" Pack ");
  client.type("c").await("Defence").type("\x1b").await_gone("Defence");
  client.type("?").await("Replay keys").await("take over").type("q").await_gone("Replay keys");
  client.type("b").await_gone("Paused").type("b").await("Paused");
  client.type("\x1b[F").await("The end");
  CHECK_THAT(client.screen(), !Catch::Contains("This game has ended."));
  client.resize({80, 25});
  kill(client.id(), SIGWINCH);
  client.await("This game has ended.\n The end");
  CHECK(client.type("\x1b").await_exit() == 0);
}

TEST_CASE_METHOD(ReplayedGame, "a take-over is a practice game whose replay verifies") {
  const Words resume = gloam({"play", "--mode", "practice", "--out", scratch / "fork.gloam"});
  CHECK_THAT(run(resume).errors, Catch::Contains("there is no practice game"));

  Client first(gloam({"replay", file}));
  first.await("Playing").type("\x1b[Ft").await("already over");
  first.type("gd3\rt").await("Take over at turn").type("n").await("Paused");
  const int turn = turn_on(first.screen());
  first.type("ty").await("o explore").await("Depth 3/5");
  CHECK(turn_on(first.screen()) == turn);
  CHECK(wait_until_turn(first, turn + 1).type("S").await_exit() == 0);
  CHECK_THAT(first.transcript(), Catch::Contains("gloam play --mode practice"));

  Client second(gloam({"replay", file}));
  second.await("Playing").type("ty").await("A practice game is unfinished");
  CHECK(second.type("q").await_exit() == 0);

  Client third(resume);
  CHECK(give_up(third.await("Depth 3/5")).type("\r").await_exit() == 0);
  const Ran verified = run(gloam({"verify", scratch / "fork.gloam"}));
  CHECK(verified.status == 0);
  CHECK_THAT(run(gloam({"replay", scratch / "fork.gloam", "--format", "dump"})).output,
             Catch::Contains(fmt::format("on turn {}.", turn + 1)));
  CHECK_THAT(run(gloam({"replay", scratch / "fork.gloam", "--format", "keys"})).output,
             Catch::Contains("(taken over)"));
  CHECK(run(resume).status == 2);
}

TEST_CASE_METHOD(ReplayedGame, "a second take-over replaces the first, after a warning") {
  Client first(gloam({"replay", file}));
  CHECK(first.await("Playing").type("gd3\rty").await("o explore").type("S").await_exit() == 0);
  Client second(gloam({"replay", file}));
  second.await("Playing").type("gd2\rty").await("To discard it").type("ty").await("o explore");
  CHECK(second.type("S").await_exit() == 0);
  Client(gloam({"play", "--mode", "practice"})).await("Depth 2/5");
}

TEST_CASE_METHOD(ReplayedGame, "ttyplay plays an export to the last screen of the game") {
  Client player({"ttyplay", "-n", scratch.write("won.ttyrec", exported("ttyrec").output)});
  CHECK(player.await_exit() == 0);
  CHECK(player.screen() == last_screen(false));
  CHECK_THAT(player.screen(), Catch::Contains("You have won"));
}

TEST_CASE_METHOD(ReplayedGame, "asciinema plays an export to the last screen of the game") {
  Client player({"env", "ASCIINEMA_CONFIG_HOME=" + scratch / "config", "asciinema", "play",
                 "--speed", "10000", scratch.write("won.cast", exported("asciicast").output)},
                {.locale = "C.UTF-8"});
  CHECK(player.await_exit() == 0);
  CHECK(player.screen() == last_screen(true));
}

TEST_CASE_METHOD(ReplayedGame, "exports have the dump and the times of the game") {
  CHECK(protocol::to_hex(protocol::digest(exported("dump").output)) ==
        game.result.text("dump_hash"));

  game.log = {protocol::key_event(protocol::Key::enter, 125),
              protocol::key_event(protocol::key_of('.'), 366'100)};
  file = scratch.write("idle.gloam", protocol::encode_replay(game));
  CHECK_THAT(exported("keys").output,
             Catch::Contains("0:00:01.25  Enter\n") && Catch::EndsWith("1:01:02.25  .\n"));
  CHECK_THAT(exported("asciicast").output,
             Catch::Contains("\n[1.25,") && Catch::Contains("\n[3.25,"));
  const std::string ttyrec = exported("ttyrec").output;
  std::vector<std::uint32_t> times;
  for (protocol::Reader in(ttyrec); !in.empty(); in.raw(in.word())) {
    times.push_back(in.word() * 1'000'000);
    times.back() += in.word();
  }
  CHECK(times == std::vector<std::uint32_t>{0, 1'250'000, 3'250'000, 4'250'000});
}

TEST_CASE_METHOD(ReplayedGame, "trouble with a replay is one line and status 2") {
  const auto check_trouble = [&](const Words& words, const std::string& cause) {
    const Ran ran = run(gloam(Words{"replay"} + words));
    CHECK(ran.status == 2);
    CHECK(ran.output.empty());
    CHECK(std::ranges::count(ran.errors, '\n') == 1);
    CHECK_THAT(ran.errors, Catch::Contains(cause));
  };
  check_trouble({scratch / "absent"}, "absent");
  check_trouble({scratch.write("text", "hello")}, "text: ");
  check_trouble({file}, "takes a terminal");
  check_trouble({file, "--format", "gif"}, "no format");
  check_trouble({file, "--format", "dump", "--engine", stand_in_engine()}, "it needs ruleset");
  std::string altered = contents_of(file);
  altered[altered.size() / 2] ^= 1;
  check_trouble({scratch.write("altered", altered), "--format", "keys"}, "checksum");
  game.log.resize(10);
  check_trouble({scratch.write("short", protocol::encode_replay(game)), "--format", "dump"},
                "has not ended");
  game.setup.ruleset = "0123456789abcdef";
  game.commitments = protocol::commit_to(game.setup);
  check_trouble({scratch.write("other", protocol::encode_replay(game)), "--format", "ttyrec"},
                "there is no engine here");
}

}  // namespace gloam::test
