#include <catch2/catch.hpp>
#include <fmt/chrono.h>

#include <ctime>
#include <set>

#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/running/challenges.hpp"
#include "game/tools/bot/play.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

Ran request_as(const Server& server, const std::string& user, const Words& words,
               std::string_view input = "") {
  return run(server.ssh(user) + Words{"tournament"} + words, input);
}

std::string rules_between(const std::string& name, std::time_t start, std::time_t end,
                          const std::string& more = "") {
  return fmt::format("name = '{}'\nmode = 'sprint'\nstart = {:%FT%T}Z\nend = {:%FT%T}Z\n{}\n", name,
                     fmt::gmtime(start), fmt::gmtime(end), more);
}

bool reaches_phase(const Server& server, const std::string& name, const std::string& phase) {
  return eventually([&] { return server.list({"tournament", "show", name}).at("phase") == phase; });
}

std::int64_t newest_game_of(const Server& server, const std::string& player) {
  return server.list({"games", player}).at(0).at("id");
}

/// Only the database knows the seed. With it, the bot can say which keys to press.
std::int64_t bot_score_over_ssh(const Server& server, const std::string& player) {
  Client client = play_in(server, player, "cup");
  client.await("recommended");
  const tools::PlayedGame played =
      tools::play_game(server.secret_setup(newest_game_of(server, player)));
  client.type(typed(played.log)).await("Ledger receipt");
  return played.result.number("score");
}

}  // namespace

TEST_CASE("bots play a whole tournament over SSH and an outsider audits it") {
  const Server server;
  for (const char* const name : {"olga", "ada", "bob", "cyd"}) {
    server.add_player(name);
  }
  REQUIRE(server.gloam({"admin", "appoint-organiser", "olga"}).status == 0);
  const std::time_t now = std::time(nullptr);
  const std::string more = "shared_seed = true\n[clans]\nsize = 2";
  REQUIRE(request_as(server, "olga", {"create"}, rules_between("cup", now + 3600, now + 7200, more))
              .status == 0);
  CHECK_THAT(request_as(server, "ada", {"join", "cup", "--word", "moth", "--clan", "Wicks"}).output,
             Catch::Contains("clan Wicks, with the word 'moth'"));
  CHECK(request_as(server, "bob", {"join", "cup", "--clan", "wicks"}).status == 0);
  CHECK(request_as(server, "cyd", {"join", "cup", "--clan", "Wicks"}).status == 1);
  CHECK(play_in(server, "ada", "cup").await("cup starts at").await_exit() == 1);
  REQUIRE(
      request_as(server, "olga", {"amend"}, rules_between("cup", now, now + 7200, more)).status ==
      0);

  const std::map<std::string, std::int64_t> scores{{"ada", bot_score_over_ssh(server, "ada")},
                                                   {"bob", bot_score_over_ssh(server, "bob")}};
  const std::int64_t first = newest_game_of(server, "ada");
  const protocol::Seed hers = server.secret_setup(first).seed;
  const protocol::Seed his = server.secret_setup(newest_game_of(server, "bob")).seed;
  CHECK(hers.world == his.world);
  CHECK(hers.action != his.action);
  CHECK(play_in(server, "ada", "cup").await("no attempts left").await_exit() == 1);
  CHECK(server.ask({"replay", std::to_string(first)}).status == 1);
  CHECK(server.ask({"tournament", "bundle", "cup"}).status == 1);

  Client late = play_in(server, "cyd", "CUP");
  wait_until_turn(begin_game(late), 3);
  REQUIRE(request_as(server, "olga", {"close", "cup"}).status == 0);
  late.await("The tournament has closed").await("Ledger receipt");
  REQUIRE(reaches_phase(server, "cup", "closed"));
  const auto stopped = server.game(newest_game_of(server, "cyd"));
  CHECK(stopped.at("verdict") == "verified");
  CHECK(stopped.at("outcome") == "ended");
  CHECK(stopped.at("turns") == 3);
  CHECK(server.ask({"replay", std::to_string(first)}).status == 0);

  auto shown = server.list({"tournament", "show", "cup"});
  CHECK(shown.at("stopped_at") < shown.at("ends_at"));
  CHECK_THAT(
      server.ask({"tournament", "show", "cup"}).output,
      Catch::Contains(shown.at("secret").get<std::string>()) && Catch::Contains("stopped early"));
  auto from_api = nlohmann::json::parse(server.get("/api/v1/tournaments/cup").body);
  from_api.erase("links");
  CHECK(from_api == shown);
  const auto& standings = shown.at("standings");
  REQUIRE(standings.at("players").size() == 3);
  CHECK(standings.at("players")[0].at("value") == std::max(scores.at("ada"), scores.at("bob")));
  CHECK(standings.at("players")[2].at("player") == "cyd");
  CHECK(standings.at("clans")[0].at("value") == scores.at("ada") + scores.at("bob"));

  const Scratch outsider;
  const std::string bundle =
      outsider.write("cup.tar", server.ask({"tournament", "bundle", "cup"}).output);
  const std::string greeting = server.greeting();
  const std::string key = greeting.substr(greeting.rfind(' ') + 1, 32);
  const Ran audit =
      run({gloam_program(), "audit", bundle, "--key", key, "--data", outsider / "data"});
  INFO(audit.output << audit.errors);
  CHECK(audit.status == 0);
  CHECK_THAT(audit.output,
             Catch::Contains(key) && Catch::Contains(std::to_string(scores.at("ada"))));
}

TEST_CASE("a tournament closes by itself at its end and with no server") {
  Server server;
  server.add_player("ada");
  create_tournament(server, cup_rules("cup"));
  create_tournament(server, cup_rules("other"));
  for (const char* const name : {"cup", "other"}) {
    Client client = play_in(server, "ada", name);
    wait_until_turn(begin_game(client), 2);
  }
  const std::time_t start = 1'577'836'800;
  REQUIRE(eventually([&] {
    const std::string file =
        server.scratch().write("soon.toml", rules_between("cup", start, std::time(nullptr) + 2));
    return server.gloam({"tournament", "amend", file}).status == 0;
  }));
  REQUIRE(reaches_phase(server, "cup", "closed"));
  CHECK(server.game(1).at("verdict") == "verified");
  CHECK(server.game(2).at("state") != "ended");
  CHECK(play_in(server, "ada", "cup").await("play in cup is over").await_exit() == 1);

  server.stop(SIGTERM);
  CHECK(server.gloam({"tournament", "close", "other"}).output == "Closed other.\n");
  CHECK(show_tournament(server, "other").at("standings").at("players")[0].at("games") == 1);
  CHECK(server.gloam({"tournament", "close", "other"}).status == 1);
  CHECK(server.gloam({"audit", "--tournament", "other"}).status == 0);
}

TEST_CASE("a disqualification after the close gives new standings that still audit") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  create_tournament(server, cup_rules("cup"));
  let_bot_play_in(server, "ada", "cup");
  let_bot_play_in(server, "bob", "cup");
  close_tournament(server, "cup");
  const std::string winner =
      show_tournament(server, "cup").at("standings").at("players")[0].at("player");
  REQUIRE(
      server.gloam({"tournament", "disqualify", "cup", winner, "a", "second", "account"}).status ==
      0);
  CHECK(show_tournament(server, "cup").at("standings").at("players")[1].at("player") == winner);
  CHECK_THAT(server.ask({"tournament", "show", "cup"}).output,
             Catch::Contains("disqualified: a second account"));
  const std::string bundle = server.scratch().write("cup.tar", std::string(8'000'000, 'x'));
  REQUIRE(server.gloam({"tournament", "bundle", "cup", bundle}).status == 0);
  CHECK(
      run({gloam_program(), "audit", bundle, "--no-luck", "--key", server.signing_key()}).status ==
      0);
}

TEST_CASE("a start of now stays when the file is amended") {
  const Server server;
  create_tournament(server, cup_rules("cup"));
  const std::string file =
      server.scratch().write("now.toml", "name = 'cup'\nstart = 'Now'\nend = 2098-01-01\n");
  REQUIRE(server.gloam({"tournament", "amend", file}).status == 0);
  CHECK(show_tournament(server, "cup").at("starts_at") == 1'577'836'800);
}

TEST_CASE("a disqualified entrant sees no withheld game of another") {
  const Server server;
  server.add_player("ada");
  server.add_player("bob");
  create_tournament(server, cup_rules("cup", "shared_seed = true"));
  const std::string hers = std::to_string(let_bot_play_in(server, "ada", "cup"));
  let_bot_play_in(server, "bob", "cup");
  CHECK(run(server.ssh("bob") + Words{"dump", hers}).status == 0);
  REQUIRE(server.gloam({"tournament", "disqualify", "cup", "bob", "telling"}).status == 0);
  CHECK(run(server.ssh("bob") + Words{"dump", hers}).status == 1);
}

TEST_CASE("only a tournament's own organiser can change it") {
  const Server server;
  server.add_player("olga");
  server.add_player("otto");
  const auto refusal = [&](const std::string& user, const Words& words,
                           const std::string& input = "") {
    const Ran ran = request_as(server, user, words, input);
    CHECK(ran.status == 1);
    return ran.errors;
  };
  CHECK_THAT(refusal("play", {"create"}, cup_rules("cup")), Catch::Contains("needs an account"));
  CHECK_THAT(refusal("olga", {"create"}, cup_rules("cup")), Catch::Contains("organiser role"));
  server.gloam({"admin", "appoint-organiser", "olga"});
  server.gloam({"admin", "appoint-organiser", "otto"});
  CHECK_THAT(refusal("olga", {"create"}, cup_rules("cup", "atempts = 3")),
             Catch::Contains("line 5") && Catch::Contains("attempts"));
  CHECK_THAT(refusal("olga", {"create"}, cup_rules("cup", "#" + std::string(70'000, 'x'))),
             Catch::Contains("64 KiB"));
  CHECK_THAT(refusal("olga", {"create"}, cup_rules("cup", "ruleset = '0123456789abcdef'")),
             Catch::Contains("line 5: this server has no engine"));
  CHECK_THAT(
      refusal("olga", {"create"}, cup_rules("cup", "shared_seed = true\ncommentators = ['oto']")),
      Catch::Contains("'oto' has no account"));
  CHECK_THAT(refusal("olga", {"create"}, cup_rules("daily-2099-01-01")),
             Catch::Contains("challenges"));
  REQUIRE(request_as(server, "olga", {"create"}, cup_rules("cup")).status == 0);
  CHECK_THAT(refusal("otto", {"create"}, cup_rules("cup")), Catch::Contains("already"));
  CHECK_THAT(refusal("otto", {"amend"}, cup_rules("cup", "title = 'Mine'")),
             Catch::Contains("run by olga"));
  CHECK_THAT(refusal("otto", {"close", "cup"}), Catch::Contains("run by olga"));
  CHECK_THAT(refusal("otto", {"disqualify", "cup", "olga", "envy"}),
             Catch::Contains("run by olga"));
  CHECK_THAT(refusal("olga", {"show", "cap"}), Catch::Contains("no tournament 'cap'"));
  CHECK(server.list({"tournament", "list"}).size() == 1);
}

TEST_CASE("the challenges run by themselves") {
  Server server({"--set", "challenges.daily=true", "--set", "challenges.weekly=true"});
  server.add_player("ada");
  REQUIRE(eventually([&] { return server.list({"tournament", "list"}).size() >= 4; }));
  std::string daily;
  for (const auto& tournament : server.list({"tournament", "list"})) {
    if (tournament.at("shared_seed") == true && tournament.at("phase") == "upcoming") {
      daily = tournament.at("name");
    }
  }
  CHECK_THAT(request_as(server, "ada", {"join", daily}).errors, Catch::Contains("too new"));
  server.database().run("update accounts set created_at = now() - interval '25 hours'");
  CHECK(request_as(server, "ada", {"join", daily, "--word", "moth"}).status == 0);
}

TEST_CASE("a new account plays a challenge outside its standings and its dungeon") {
  const Server server;
  server.add_player("ada");
  server.database().run("update accounts set created_at = now() - interval '25 hours'");
  server.add_player("scout");
  create_tournament(server, cup_rules("cup", "shared_seed = true\naccount_days = 1"));
  CHECK(play_in(server, "scout", "cup").await("at least 1 day old").await_exit() == 1);

  // A real daily challenge could end in the middle of the test.
  server.database().run("update tournaments set organiser = '(server)'");
  Client ada = play_in(server, "ada", "cup");
  begin_game(ada);
  Client scout = play_in(server, "scout", "cup");
  begin_game(scout.await("too new for the standings"));
  const std::int64_t id = newest_game_of(server, "scout");
  CHECK(server.game(id).at("tournament").is_null());
  CHECK(server.secret_setup(id).seed.world !=
        server.secret_setup(newest_game_of(server, "ada")).seed.world);
  close_tournament(server, "cup");
  const auto players = show_tournament(server, "cup").at("standings").at("players");
  REQUIRE(players.size() == 1);
  CHECK(players[0].at("player") == "ada");
}

TEST_CASE("an engine that is killed at the close costs its game nothing") {
  Server server({"--set", "engine.path=" + stand_in_engine().string()});
  server.add_player("dawdler");
  create_tournament(server, cup_rules("cup"));
  Client client = play_in(server, "dawdler", "cup");
  wait_until_turn(begin_game(client), 2).type("\x03").await_exit();
  REQUIRE(eventually([&] { return server.engines().empty(); }));

  // The engine is killed more often than it may fail by its own fault, either while the game is
  // being ended or while it is being verified.
  const bool is_at_verdict = GENERATE(false, true);
  sql::Connection database = server.database();
  database.run("update tournaments set ends_at = now()");
  std::set<pid_t> killed;
  REQUIRE(eventually([&] {
    const bool has_ended = !database.run("select from games where ended_at is not null").empty();
    database.run(
        "update verification_jobs set not_before = now() where game_id in "
        "(select game_id from verification_jobs for update skip locked)");
    for (const pid_t engine :
         has_ended == is_at_verdict ? server.engines() : std::vector<pid_t>()) {
      kill(engine, SIGKILL);
      killed.insert(engine);
    }
    const bool is_judged = !database.run("select from games where verdict <> 'pending'").empty();
    return killed.size() >= 6 || is_judged;
  }));
  CHECK_FALSE(killed.empty());
  REQUIRE(eventually([&] {
    database.run("update verification_jobs set not_before = now()");
    return server.list({"tournament", "show", "cup"}).at("phase") == "closed";
  }));
  CHECK(server.game(1).at("verdict") == "verified");
  CHECK(server.game(1).at("turns") == 2);
  CHECK(server.gloam({"audit", "--tournament", "cup", "--no-luck"}).status == 0);
}

TEST_CASE("challenges follow UTC's days and ISO weeks") {
  const auto names_at = [](std::int64_t time) {
    std::string names;
    for (const daemon::Rules& rules : daemon::challenges_at({}, time)) {
      CHECK(daemon::parse_rules(daemon::rules_text(rules), 0) == rules);
      names += fmt::format("{} {}; ", rules.name, daemon::moment_text(rules.start));
    }
    return names;
  };
  constexpr std::int64_t monday = 1'799'020'800;
  CHECK(names_at(monday - 1) ==
        "daily-2027-01-03 2027-01-03 00:00 UTC; weekly-2026-53 2026-12-28 00:00 UTC; "
        "daily-2027-01-04 2027-01-04 00:00 UTC; weekly-2027-01 2027-01-04 00:00 UTC; ");
  CHECK_THAT(names_at(monday),
             Catch::StartsWith("daily-2027-01-04 2027-01-04 00:00 UTC; weekly-2027-01"));
  CHECK(daemon::challenges_at({.daily = false, .weekly = false}, monday).empty());
}

}  // namespace gloam::test
