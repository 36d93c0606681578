#include <catch2/catch.hpp>
#include <unistd.h>

#include <ctime>
#include <future>
#include <set>

#include "daemon/engines/host/engine_process.hpp"
#include "daemon/engines/verifier/verify.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::daemon {
namespace {

/// The process must have used far more processor time than it takes to reach the key.
bool has_spun(pid_t process) {
  constexpr long long_ns = 200'000'000;
  clockid_t clock = 0;
  timespec used{};
  return clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0 &&
         (used.tv_sec > 0 || used.tv_nsec > long_ns);
}

}  // namespace

TEST_CASE("a key is not blamed for verifiers that are killed or frozen from outside") {
  const Sandbox sandbox({.answer_time = std::chrono::seconds(2)});
  const Engine engine = Engine::load(sandbox, test::contents_of(test::stand_in_engine()));
  protocol::Setup setup = test::practice_setup("moth");
  setup.player = "ponderer";
  const protocol::Log log{protocol::key_event(protocol::Key::enter),
                          protocol::key_event(protocol::key_of('!'))};
  auto blamed = std::async(std::launch::async,
                           [&] { return find_fatal_key(sandbox, engine, setup, log, 0); });

  const int signal = GENERATE(SIGKILL, SIGSTOP);
  std::set<pid_t> killed;
  REQUIRE(test::eventually([&] {
    for (const pid_t verifier : test::children_of(getpid(), "gloam-engine")) {
      if (has_spun(verifier) && killed.insert(verifier).second) {
        kill(verifier, signal);
      }
    }
    return blamed.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }));
  CHECK_FALSE(killed.empty());
  CHECK_FALSE(blamed.get());
}

TEST_CASE("a key is blamed if verifiers spend all their time on it") {
  const Engine engine = Engine::load(Sandbox(), test::contents_of(test::stand_in_engine()));
  protocol::Setup setup = test::practice_setup("moth");
  setup.player = "ponderer";
  const protocol::Log log{protocol::key_event(protocol::Key::enter),
                          protocol::key_event(protocol::key_of('!'))};
  CHECK(find_fatal_key(Sandbox({.answer_time = std::chrono::milliseconds(500)}), engine, setup, log,
                       0) == 1);
}

TEST_CASE("a killed engine is never said to have exited") {
  const Sandbox sandbox;
  EngineProcess engine(sandbox, EngineImage(test::contents_of(test::real_engine())),
                       FileAccess::none);
  std::vector<pid_t> ids;
  REQUIRE(test::eventually(
      [&] { return (ids = test::children_of(getpid(), "gloam-engine")).size() == 1; }));
  kill(ids.front(), SIGKILL);
  REQUIRE(test::eventually([&] { return !test::is_alive(ids.front()); }));
  engine.ask({{protocol::RequestKind::hello}});
  CHECK_THROWS_WITH(engine.send_more(), "the engine died: Killed");
  CHECK_THROWS_WITH(engine.receive(), "the engine has died");
}

}  // namespace gloam::daemon
