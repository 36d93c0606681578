#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/process.hpp"

namespace gloam::test {
namespace {

Words bench_words(const Scratch& scratch, const Words& words) {
  return Words{gloam_program(), "bench", "--json", "--data", scratch / "data"} + words;
}

nlohmann::json swarm_figures(const std::string& name, const Words& flags) {
  const Scratch scratch;
  Process bench(bench_words(scratch, Words{name} + flags));
  // Each starts a server and a database, which on a busy disk takes long.
  for (int minutes = 0; minutes < 4 && !eventually([&] { return bench.status().has_value(); });) {
    ++minutes;
  }
  INFO(bench.errors());
  REQUIRE(bench.wait() == 0);
  return nlohmann::json::parse(bench.output()).at(name);
}

}  // namespace

TEST_CASE("the load generator plays and watches") {
  const auto load = swarm_figures(
      "load", {"--players", "4", "--watchers", "6", "--watched", "3", "--seconds", "2"});
  CHECK(load.at("players") == 4);
  CHECK(load.at("watchers") == 6);
  CHECK(load.at("viewers") >= 3);
  CHECK(load.at("failures") == 0);
  CHECK(load.at("answered_keys") > 0);
  CHECK(load.at("watchers_served") > 0);
}

TEST_CASE("in the overload benchmark, most players arrive while the others play") {
  const auto overload = swarm_figures("overload", {"--players", "8", "--seconds", "2"});
  CHECK(overload.at("players") == 8);
  CHECK(overload.at("players_waiting") == 0);
  CHECK(overload.at("answered_keys") > 0);
}

TEST_CASE("the ramp begins with a share of its players") {
  const auto ramp =
      swarm_figures("ramp", {"--players", "4", "--steps", "2", "--seconds", "2", "--keys", "bot"});
  CHECK(ramp.at("at_2_players") == 2);
  CHECK(ramp.at("at_2_answered_keys") > 0);
  CHECK(ramp.contains("at_4_players") == (ramp.at("most_players_in_time") >= 2));
}

TEST_CASE("the peer and Gloam are both played") {
  const auto peer = swarm_figures("peer", {"--players", "3", "--seconds", "3"});
  for (const char* const name :
       {"lone_answered_gloam_keys", "lone_answered_peer_keys", "many_answered_gloam_keys",
        "many_answered_peer_keys", "many_cpu_per_key_engines_us", "many_cpu_per_key_postgres_us",
        "many_cpu_per_key_peer_us", "player_memory_peer_kib"}) {
    INFO(name);
    CHECK(peer.at(name) > 0);
  }
}

TEST_CASE("every load of the abuse benchmark is put on the server and none stops an honest user") {
  const auto abuse = swarm_figures("abuse", {"--seconds", "1"});
  for (const std::string load : {"keys", "telnet", "replays", "resumes", "dropped_guesses",
                                 "guesses", "resizes", "viewers", "recordings", "rules"}) {
    INFO(load);
    CHECK(abuse.at(load + "_deeds") > 0);
    CHECK(abuse.at(load + "_key_ratio") > 0);
  }
}

TEST_CASE("the restart benchmark brings every player back") {
  const auto restart = swarm_figures("restart", {"--players", "5"});
  CHECK(restart.at("players_back") == 5);
  CHECK(restart.at("engines") == 5);
}

TEST_CASE("the soak has players come and go") {
  const auto soak = swarm_figures("soak", {"--players", "4", "--seconds", "4"});
  CHECK(soak.at("logins") > 8);
  CHECK(soak.at("games_ended") >= 1);
  CHECK(soak.at("web_answers") > 0);
  CHECK(soak.at("late_engines") >= 4);
  CHECK(soak.at("late_descriptors") > 8);
  CHECK(soak.at("late_database_connections") > 0);
}

TEST_CASE("a benchmark refuses sizes that make no sense") {
  const Scratch scratch;
  const Ran ran = run(bench_words(scratch, {"load", "--players", "2", "--watched", "3"}));
  CHECK(ran.status == 2);
  CHECK_THAT(ran.errors, Catch::Contains("only 2 players"));
  CHECK(run(bench_words(scratch, {"load", "--players", "0"})).status == 2);
  CHECK(run(bench_words(scratch, {"load", "--keys", "dance"})).status == 2);
}

}  // namespace gloam::test
