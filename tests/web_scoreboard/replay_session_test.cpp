#include "web-scoreboard/replay/replay_session.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "daemon/base/system/logging.hpp"
#include "daemon/server/lane_sizes.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {
namespace {

using namespace std::chrono_literals;

/// A socket whose backlog the test sets, with a replay session and a real engine behind it.
struct FakeReplaySocket : Socket {
  void send_text(std::string text) override {
    reports.push_back(nlohmann::json::parse(text));
    loop.stop();
  }
  void send_binary(std::string /*bytes*/) override { FAIL("a replay sends only text"); }
  std::size_t backlog() const override { return unsent_bytes; }
  void close(std::string_view text) override {
    reason = text;
    loop.stop();
  }

  /// Each key but the first passes a turn.
  void open(ReplayTimeouts patience = {}, const std::string& keys = '\r' + std::string(40, '.'),
            const std::filesystem::path& engine = test::real_engine()) {
    daemon::silence_log();
    protocol::Log log;
    for (const char key : keys) {
      log.push_back(protocol::key_event(protocol::key_of(key)));
    }
    daemon::GameSoFar game{daemon::Engine::load(sandbox, test::contents_of(engine)), setup,
                           protocol::encode_events(log)};
    auto source = std::make_unique<daemon::LogSource>(
        loop, sandbox, daemon::TimedGame(std::move(game)), protocol::standard_size);
    source->viewer().share_time({loop, scheduler});
    session.emplace(loop, *this, std::move(source), take_place(), patience);
    run_until([&] { return !reports.empty() || !reason.empty(); });
  }

  /// Checks the condition after each report, and after the close.
  void run_until(const std::function<bool()>& holds) {
    bool is_late = false;
    daemon::Timer deadline(loop);
    deadline.start(1min, [&] {
      is_late = true;
      loop.stop();
    });
    while (!is_late && !holds()) {
      loop.run();
    }
    REQUIRE_FALSE(is_late);
  }

  daemon::Limiter::Ticket take_place() {
    return limiter.admit_viewer({}, daemon::Limiter::Viewing::extra);
  }
  void order(const std::string& message) { session->on_message(message, true); }
  int shown_step() const { return reports.back().at("scene").at("step"); }

  protocol::Setup setup = test::practice_setup("moth");
  daemon::Loop loop;
  daemon::Sandbox sandbox;
  daemon::Scheduler scheduler{daemon::Scheduler::connecting_to(""), daemon::lane_sizes()};
  std::shared_ptr<void> working = scheduler.start();
  daemon::Limiter limiter{{.viewers = 1}};
  std::vector<nlohmann::json> reports;
  std::size_t unsent_bytes = 0;
  std::string reason;
  std::optional<ReplaySession> session;
};

}  // namespace

TEST_CASE_METHOD(FakeReplaySocket, "a thousand seeks in a web replay cost two") {
  open();
  reports.clear();
  for (int count = 0; count < 999; ++count) {
    order("seek " + std::to_string(count % 30));
  }
  order("seek 35");
  run_until([&] { return !reports.empty() && shown_step() == 35; });
  CHECK(reports.size() == 2);
  CHECK(reports.back().at("heard") == 1000);
}

TEST_CASE_METHOD(FakeReplaySocket, "a web replay sends a slow socket only the latest frame") {
  open();
  reports.clear();
  unsent_bytes = 1;
  for (int count = 0; count < 100; ++count) {
    order("speed " + std::to_string(count % 6));
  }
  CHECK(reports.empty());

  unsent_bytes = 0;
  session->on_drained();
  session->on_drained();
  REQUIRE(reports.size() == 1);
  CHECK(reports[0].at("heard") == 100);
  CHECK(reports[0].at("controls").at("speed") == 3);
}

TEST_CASE_METHOD(FakeReplaySocket,
                 "a web replay that has played to its end gives its engine back") {
  open({.paused = 0ms});
  CHECK(reason.empty());
  CHECK_THROWS_AS(take_place(), daemon::LimitReached);
  order("speed 6");
  order("play");
  run_until([&] { return !reason.empty(); });
  CHECK(reason == "resting");
  CHECK(reports.back().at("heard") == 2);
  CHECK_NOTHROW(take_place());
  CHECK(test::eventually([] { return test::children_of(getpid(), "gloam-engine").empty(); }));

  const std::size_t count = reports.size();
  order("pause");
  session->on_drained();
  CHECK(reports.size() == count);
}

TEST_CASE_METHOD(FakeReplaySocket, "a web replay that plays untouched rests before its end") {
  open({.playing = 0ms});
  order("play");
  run_until([&] { return !reason.empty(); });
  CHECK(reason == "resting");
  CHECK(reports.back().at("controls").at("playing") == true);
}

TEST_CASE_METHOD(FakeReplaySocket, "a web replay whose engine keeps failing says so and closes") {
  setup.player = "crasher";
  open({}, "\r.!", test::stand_in_engine());
  CHECK(reason == "this game's engine keeps failing");
  CHECK_NOTHROW(take_place());
}

}  // namespace gloam::web
