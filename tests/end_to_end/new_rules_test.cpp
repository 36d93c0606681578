#include <catch2/catch.hpp>
#include <elf.h>

#include "sql/store/engines/rulesets.hpp"
#include "tests/end_to_end/variant_servers.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {

using Catch::Contains;

TEST_CASE_METHOD(VariantServers, "an added engine reaches every node and open games keep theirs") {
  Client open = one.play("ada");
  open.await("Toy sprint").type("k").await("Turn 1");
  const std::string newer = variant(second, "m");
  const Ran added = engine({"add", newer});
  CHECK(added.status == 0);
  CHECK_THAT(added.output, Contains("now begin under ruleset " + second));

  two.resume("bob", "voyage").await("Toy voyage");
  CHECK(two.game(2).at("ruleset") == second);
  for (const Server* const server : {&one, &two}) {
    CHECK(eventually([&] { return contains(server->get("/scores").body, "voyage"); }));
  }
  one.lobby("ada").await("choose a game").type("p").await("Play the voyage");
  create_tournament(two, cup_rules("cup"));
  CHECK(show_tournament(one, "cup").at("ruleset") == second);
  open.type("Q").await("over");
  CHECK(one.await_verdict(1).at("verdict") == "verified");
  CHECK(one.game(1).at("ruleset") == first);

  const auto listed = engines();
  CHECK(listed.at(0).at("current") == false);
  CHECK(listed.at(0).at("ended_games") == 1);
  CHECK(listed.at(1).at("current") == true);
  CHECK(listed.at(1).at("unfinished_games") == 1);
  CHECK(listed.at(1).at("hash") == two.game(2).at("engine_hash"));
  CHECK_THAT(engine({"list"}).output, Contains(second) && Contains("current"));
  CHECK_THAT(engine({"add", newer}).output, Contains("still begin"));
  CHECK(ledger_of_rulesets() == Words{"engine"});
  CHECK(one.gloam({"ledger", "check"}).status == 0);

  // The nodes must find this change although no notice is sent.
  sql::Connection database = one.database();
  sql::choose_ruleset(database, first);
  CHECK(eventually([&] { return !contains(one.get("/").body, "voyage"); }));
}

TEST_CASE_METHOD(VariantServers, "a restart undoes no choice of rules and an upgrade makes one") {
  const auto ruleset_after_restart = [&](const std::string& own) {
    CHECK(one.stop(SIGTERM) == 0);
    one.start(running(own));
    std::string ruleset = finish().at("ruleset");
    CHECK_THAT(one.greeting(), Contains("ruleset=" + ruleset));
    return ruleset;
  };
  REQUIRE(engine({"add", variant(second, "2")}).status == 0);
  CHECK(ruleset_after_restart(original) == second);
  CHECK_THAT(one.log(), Contains("gloam engine use " + first));
  CHECK(ruleset_after_restart(variant("dddddddddddddddd", "1")) == second);
  CHECK(ruleset_after_restart(variant(third, "2")) == third);
  two.play("bob").await("Toy sprint");
  CHECK(two.list({"games", "bob"}).at(0).at("ruleset") == third);

  CHECK(engine({"use", first}).status == 0);
  CHECK(ruleset_after_restart(variant(third, "2")) == first);
  CHECK(engine({"use", "eeeeeeeeeeeeeeee"}).status == 1);
  CHECK(ledger_of_rulesets() == Words{"engine", "engine", "engine"});

  sql::Connection database = one.database();
  const sql::Rows unused =
      database.run("select ruleset from engines where id not in (table engines_in_use)");
  REQUIRE(unused.size() == 1);
  CHECK(unused.front().text("ruleset") == "dddddddddddddddd");

  // A node stays with the latest choice that its machine can run.
  REQUIRE(engine({"use", second}).status == 0);
  database.run("update engines set architecture = 'vax' where ruleset = $1", {second});
  CHECK(finish().at("ruleset") == first);
}

TEST_CASE_METHOD(VariantServers, "another build of a ruleset runs no game until it is checked") {
  const std::string own_hash = finish("z").at("engine_hash");
  const std::string miscompiled = variant(first, "d");
  SECTION("added") {
    CHECK_THAT(engine({"add", miscompiled}).output, Contains("add --replaces " + first));
  }
  SECTION("brought by a node") {
    CHECK(one.stop(SIGTERM) == 0);
    one.start(running(miscompiled));
  }
  CHECK(engines().at(0).at("replaced") == false);
  CHECK(engines().at(1).at("replaced") == true);
  CHECK(finish("z").at("engine_hash") == own_hash);
  CHECK(one.gloam({"verify", "--all"}).status == 0);
  CHECK(engine({"add", miscompiled, "--replaces", first}).status == 1);
  CHECK(ledger_of_rulesets().empty());

  CHECK(engine({"add", variant(first, "c"), "--replaces", first}).status == 0);
  CHECK(finish().at("engine_hash") == engines().at(2).at("hash"));
}

TEST_CASE_METHOD(VariantServers, "a challenge that has not begun moves to the new rules") {
  CHECK(two.stop(SIGTERM) == 0);
  two.start(running(original) + Words{"--set", "challenges.weekly=true"});
  const auto count_under = [&](const std::string& ruleset, const std::string& phase) {
    const auto all = nlohmann::json::parse(one.gloam({"tournament", "list", "--json"}).output);
    return std::ranges::count_if(all, [&](const nlohmann::json& listed) {
      return listed.at("ruleset") == ruleset && listed.at("phase") == phase;
    });
  };
  REQUIRE(eventually([&] { return count_under(first, "upcoming") == 1; }));
  REQUIRE(engine({"add", variant(second)}).status == 0);
  CHECK(eventually([&] { return count_under(second, "upcoming") == 1; }));
  CHECK(count_under(first, "running") == 1);
}

TEST_CASE_METHOD(VariantServers, "a file that is no engine for this machine is not added") {
  std::string foreign = contents_of(original);
  foreign.at(offsetof(Elf64_Ehdr, e_machine)) = EM_VAX;
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {scratch / "absent", "No such file"},
           {scratch.write("notes", "hello"), "not a Linux program"},
           {"/bin/true", "not statically linked"},
           {scratch.write("foreign", foreign), "another architecture"},
           {variant(second, "p"), "needs a later gloam"},
           {variant("not hexadecimal."), "does not name its ruleset"}}) {
    const Ran ran = engine({"add", file});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.errors, Contains(file) && Contains(cause));
  }
  CHECK(engines().size() == 1);
}

TEST_CASE_METHOD(VariantServers, "a retired ruleset leaves the ranking until it is reinstated") {
  create_tournament(one, cup_rules("cup"));
  play_in(one, "ada", "cup").await("Toy sprint").type("Q").await("over");
  close_tournament(one, "cup");
  create_tournament(one, cup_rules("open"));
  finish();
  const auto standings = show_tournament(one, "cup");
  const std::string replay = one.ask({"replay", "2"}).output;
  const auto document = [&](const std::string& path) {
    return nlohmann::json::parse(two.get("/api/v1/" + path).body);
  };
  const auto counted = [&] {
    const sql::Rows rows = one.database().run(R"(
      select (select sum(games) from tallies where facet = 'mode') as tallied,
             (select sum(wins) from player_tallies) as won,
             (select sum(length) from streaks) as in_a_row)");
    return std::vector{std::ssize(one.list({"scores"})), rows.at(0).number("tallied"),
                       rows.at(0).number("won"), rows.at(0).number("in_a_row")};
  };
  CHECK(counted() == std::vector<std::int64_t>(4, 2));
  Client live = two.play("bob");
  live.await("Toy sprint");

  const Ran retired = engine({"retire", first, "endless", "<gold>"});
  CHECK_THAT(retired.output, Contains("3 games left") && Contains("new games are unranked") &&
                                 Contains("tournament open"));
  CHECK(live.await("This game is unranked").type("S").await_exit() == 0);
  two.play("bob").await("endless <gold>").type("Q").await("over");
  CHECK(two.await_verdict(3).at("ranked") == false);
  CHECK(finish().at("ranked") == false);
  CHECK(counted() == std::vector<std::int64_t>(4, 0));
  for (const std::string id : {"2", "4"}) {
    CHECK(document("games/" + id).at("retirement").at("reason") == "endless <gold>");
    CHECK_THAT(two.get("/games/" + id).body,
               Contains("retired from ranking: endless &lt;gold&gt;") && !Contains("voided"));
  }
  play_in(one, "ada", "open").await("takes no new games");
  CHECK_THROWS_WITH(create_tournament(one, cup_rules("late")), Contains("is retired"));
  CHECK(show_tournament(one, "cup") == standings);
  CHECK(one.ask({"replay", "2"}).output == replay);
  CHECK(one.gloam({"audit", "--tournament", "cup"}).status == 0);
  CHECK(one.gloam({"ledger", "check"}).status == 0);
  CHECK_THAT(one.gloam({"admin", "log"}).output, Contains("retire") && Contains("endless"));
  CHECK(engines().at(0).at("retired") == true);
  CHECK_THAT(one.gloam({"status"}).output, Contains("is retired, so new games are unranked"));
  CHECK_THAT(engine({"retire", first}).output, Contains("already: 0 games"));
  CHECK(engine({"retire", second}).status == 1);
  CHECK(engine({"retire", first, "\x1b[2J"}).status == 1);
  CHECK_FALSE(contains(one.get("/xlogfile").body, "name=bob"));

  CHECK_THAT(engine({"reinstate", first}).output, Contains("3 games came back"));
  CHECK(counted() == std::vector<std::int64_t>(4, 3));
  CHECK(document("games/2").at("retirement").is_null());
  CHECK(document("games/4").at("retirement").is_object());
  CHECK_THAT(one.get("/xlogfile").body, Contains("name=bob"));
  CHECK(ledger_of_rulesets() == Words{"retire", "reinstate"});
  CHECK(one.gloam({"ledger", "check"}).status == 0);

  one.database().run("update games set ranked = false, retired = true where id = 2");
  CHECK_THAT(one.gloam({"ledger", "check"}).output, Contains("game 2 was hidden"));
}

}  // namespace gloam::test
