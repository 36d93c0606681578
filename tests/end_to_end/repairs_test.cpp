#include <catch2/catch.hpp>

#include "tests/end_to_end/variant_servers.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

using Catch::Contains;

struct CrashingServers : VariantServers {
  CrashingServers() : VariantServers("cv") {}
};

}  // namespace

TEST_CASE_METHOD(VariantServers, "an engine that changes a stored game is no repair") {
  finish("k");
  finish("z");
  // These games are too short for a checkpoint, and have the same status under both engines.
  CHECK(two.play("bob").await("Toy sprint").type("zS").await_exit() == 0);
  CHECK(two.resume("bob", "arena").await("Toy arena").type("kS").await_exit() == 0);

  const Ran changed = engine({"add", variant(second, "d"), "--replaces", first});
  CHECK(changed.status == 1);
  CHECK_THAT(changed.errors, Contains("game 2: its hash becomes") &&
                                 Contains("game 3 (unfinished): its hash becomes") &&
                                 !Contains("game 1") && !Contains("game 4"));
  finish("x");
  CHECK_THAT(engine({"add", variant(second, "c"), "--replaces", first}).errors,
             Contains("game 5: the engine died"));
  CHECK_THAT(engine({"add", variant(second, "m"), "--replaces", first}).errors, Contains("modes"));
  CHECK(engine({"add", variant(second), "--replaces", third}).status == 1);
  CHECK(engine({"add", variant(second), "--replaces", ""}).status == 1);
  CHECK(engines().size() == 1);
  CHECK(ledger_of_rulesets().empty());
}

TEST_CASE_METHOD(CrashingServers, "a repair takes over its ruleset's games and outlasts restarts") {
  Client voided = one.play("ada");
  voided.await("Toy sprint").type("x");
  voided.await("was voided").type("Q");
  CHECK(one.await_verdict(1).at("verdict") == "verified");
  one.play("ada").await("Toy sprint").type("yQ").await("over");
  REQUIRE(eventually([&] {
    one.database().run("update verification_jobs set not_before = now(), attempts = 9");
    return one.game(2).at("verdict") == "rejected";
  }));
  CHECK(two.play("bob").await("Toy sprint").type("kS").await_exit() == 0);

  const Ran repaired = engine({"add", variant(second), "--replaces", first});
  CHECK(repaired.status == 0);
  CHECK_THAT(repaired.output, Contains("3 games replayed") && Contains("new verdict on 1 game"));
  CHECK(eventually([&] { return one.game(2).at("verdict") == "verified"; }));
  CHECK(one.game(1).at("ranked") == false);
  two.play("bob").await("Turn 2").type("xQ").await("over");
  CHECK(two.await_verdict(3).at("verdict") == "verified");
  CHECK(two.game(3).at("ranked") == true);
  CHECK(engines().at(0).at("replaced") == true);
  CHECK(engines().at(1).at("built_as") == second);
  CHECK(ledger_of_rulesets() == Words{"repair"});
  CHECK(one.gloam({"ledger", "check"}).status == 0);

  CHECK(one.stop(SIGTERM) == 0);
  one.start(running(variant(first, "c")));
  const auto later = finish("x");
  CHECK(later.at("ruleset") == first);
  CHECK(later.at("ranked") == true);
  CHECK(later.at("engine_hash") == engines().at(1).at("hash"));
  CHECK_THAT(engine({"add", original, "--replaces", first}).errors, Contains("game 3: "));
}

TEST_CASE_METHOD(CrashingServers, "an outsider can check games that need a repair") {
  finish();
  const std::string early = scratch.write("early.gloam", one.ask({"replay", "1"}).output);
  create_tournament(one, cup_rules("cup"));
  CHECK(play_in(one, "ada", "cup").await("Toy sprint").type("kS").await_exit() == 0);
  const std::string build = variant(second);
  REQUIRE(engine({"add", build, "--replaces", first}).status == 0);
  play_in(one, "ada", "cup").await("Turn 2").type("xQ").await("over");
  close_tournament(one, "cup");

  const std::string replay = scratch.write("2.gloam", two.get("/games/2/replay.gloam").body);
  const Fetched served = two.get("/engines/" + first);
  CHECK(served.header("gloam-built-as") == second);
  CHECK(served.body == one.ask({"engine", first}).output);
  CHECK_THAT(two.get("/games/2").body, Contains(second));
  const std::string fetched = scratch.write("fetched", served.body);
  const std::string origin = "a repair built as " + second;
  const auto verifies = [&](const Words& words, const std::string& word_taken) {
    const Ran ran = outsider(Words{"verify"} + words);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.output, Contains(origin + ", " + word_taken));
  };
  verifies({replay, early, "--engine", fetched}, "signed by the key");
  verifies({replay, "--engine", build}, "named by the replay");
  verifies(Words{replay} + running(build), "named by the replay");
  std::filesystem::copy_file(fetched, scratch / ("outsider/engines/" + first));
  verifies(Words{replay} + running(original), "signed by the key");
  CHECK(outsider({"verify", replay, "--engine", variant(third)}).status == 2);
  CHECK(outsider({"verify", replay, "--engine", original}).status == 2);
  CHECK(outsider({"replay", replay, "--format", "dump"}).output == "A toy's end.\n");
  CHECK_THAT(one.gloam({"verify", "--all"}).output, Contains(origin) && Contains("2 verified"));
  CHECK(one.gloam({"verify", "--game", "2", "--engine", build}).status == 0);

  std::string relabelled = served.body;
  relabelled.replace(relabelled.rfind(first), third.size(), third);
  CHECK_THAT(outsider({"verify", replay, "--engine", scratch.write("forged", relabelled)}).errors,
             Contains("altered since it was signed"));

  REQUIRE(one.gloam({"tournament", "bundle", "cup", scratch / "cup.tar"}).status == 0);
  for (const Words& options : {Words{}, Words{"--engine", build}, Words{"--engine", fetched}}) {
    const Ran audit = outsider(
        Words{"audit", scratch / "cup.tar", "--json", "--key", one.signing_key()} + options);
    CHECK(audit.status == 0);
    CHECK_THAT(audit.output, Contains(origin));
  }
}

}  // namespace gloam::test
