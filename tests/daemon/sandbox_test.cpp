#include <catch2/catch.hpp>
#include <unistd.h>

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/skip.hpp"

namespace gloam::daemon {
namespace {

protocol::Reply ask_and_wait(EngineProcess& engine, const Question& question) {
  engine.ask(question);
  REQUIRE(engine.send_more());
  std::optional<protocol::Reply> reply;
  REQUIRE(test::eventually([&] { return (reply = engine.receive()).has_value(); }));
  return *reply;
}

/// What the stand-in reports when it plays for this name.
protocol::Fields findings_of(const Sandbox& sandbox, const std::string& name, FileAccess access,
                             protocol::Fields start) {
  protocol::Setup setup = test::practice_setup("moth");
  setup.player = name;
  start.set("use", access == FileAccess::none ? "verify" : "play");
  EngineProcess engine(sandbox, EngineImage(test::contents_of(test::stand_in_engine())), access);
  ask_and_wait(engine, start_question(setup, start));
  return ask_and_wait(engine, {{protocol::RequestKind::history}}).status;
}

}  // namespace

TEST_CASE("a hostile engine cannot open a file or a socket or fork or signal") {
  const auto access = GENERATE(FileAccess::terminal_descriptions, FileAccess::none);
  const test::Scratch scratch;
  const std::string file = scratch.write("secret", "kept");
  const test::Process bystander({"sleep", "600"});
  const Sandbox sandbox;
  protocol::Fields attempts = findings_of(
      sandbox, "escaper", access, {{"file", file}, {"process", std::to_string(bystander.id())}});
  REQUIRE(std::ranges::distance(attempts) == 13);
  if (access == FileAccess::terminal_descriptions) {
    attempts.erase("read");  // it needs Landlock, so it has a test of its own
  }
  for (const auto& [attempt, outcome] : attempts) {
    INFO(attempt);
    CHECK(outcome == "denied");
  }
  CHECK(test::contents_of(file) == "kept");
}

TEST_CASE("a hostile playing engine cannot read a file outside the terminal descriptions") {
  const Sandbox sandbox;
  if (!sandbox.has_landlock()) {
    test::report_skipped("this kernel lacks Landlock");
    return;
  }
  const test::Scratch scratch;
  const test::Process bystander({"sleep", "600"});
  const protocol::Fields attempts = findings_of(
      sandbox, "escaper", FileAccess::terminal_descriptions,
      {{"file", scratch.write("secret", "kept")}, {"process", std::to_string(bystander.id())}});
  CHECK(attempts.text("read") == "denied");
}

TEST_CASE("a hostile engine cannot exhaust memory") {
  const std::int64_t taken =
      findings_of(Sandbox({.memory_mib = 32}), "glutton", FileAccess::terminal_descriptions, {})
          .number("mebibytes");
  CHECK(taken > 16);
  CHECK(taken < 32);
}

TEST_CASE("a verifying engine that spins is given up on") {
  protocol::Setup setup = test::practice_setup("moth");
  setup.player = "idler";
  const Sandbox sandbox({.answer_time = std::chrono::seconds(1)});
  BlockingEngine engine(sandbox, EngineImage(test::contents_of(test::stand_in_engine())));
  engine.ask(start_question(setup, {{"use", "verify"}}));
  engine.ask({{protocol::RequestKind::events,
               protocol::encode_events({{protocol::key_event(protocol::key_of('!'))}})}});
  CHECK_THROWS_WITH(engine.ask({{protocol::RequestKind::history}}), Catch::Contains("in time"));
}

TEST_CASE("the real engine narrows itself before its first event") {
  EngineProcess engine(Sandbox(), EngineImage(test::contents_of(test::real_engine())),
                       FileAccess::terminal_descriptions);
  const auto filter_count = [] {
    const pid_t id = test::children_of(getpid(), "gloam-engine").at(0);
    const std::string status = test::contents_of("/proc/" + std::to_string(id) + "/status");
    return std::stoi(status.substr(status.find("Seccomp_filters:") + 16));
  };
  ask_and_wait(engine, {{protocol::RequestKind::hello}});
  const int imposed = filter_count();
  CHECK(imposed >= 1);
  ask_and_wait(engine, start_question(test::practice_setup("moth"), {{"use", "play"}}));
  CHECK(filter_count() == imposed + 1);
}

TEST_CASE("what is not a static program is refused as an engine") {
  const Sandbox sandbox;
  CHECK_THROWS_WITH(Engine::load(sandbox, "#!/bin/sh\n"), Catch::Contains("not a Linux program"));
  CHECK_THROWS_WITH(Engine::load(sandbox, test::contents_of("/bin/true")),
                    Catch::Contains("not statically linked"));
  CHECK_THROWS_WITH(Engine::load(sandbox, test::contents_of(test::real_engine()).substr(0, 100)),
                    Catch::Contains("cut short"));
}

}  // namespace gloam::daemon
