#include <catch2/catch.hpp>

#include <cstdlib>
#include <set>

#include "daemon/base/system/text.hpp"
#include "ops/cli/storage/postgres_versions.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/server.hpp"
#include "tests/support/fixtures/tournaments.hpp"

namespace gloam::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

std::string announced_keys(const Server& server) {
  const std::string greeting = server.greeting();
  return greeting.substr(greeting.find("Host key"));
}

std::set<std::string> names_in_folder(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    names.insert(path.filename());
  }
  return names;
}

std::size_t successes_on_record(const Server& server) {
  return server.database().run("select from backups where failure = ''").size();
}

/// Returns the folder that GLOAM_OTHER_POSTGRES names, or that of another installed version, or "".
std::string other_postgres_programs() {
  if (const char* const named = std::getenv("GLOAM_OTHER_POSTGRES")) {
    return named;
  }
  for (const fs::path& folder : fs::directory_iterator("/usr/lib/postgresql")) {
    if (exists(folder / "bin/initdb") && folder / "bin" != ops::postgres_programs({}) &&
        std::stoi(folder.filename()) >= 14) {
      return folder / "bin";
    }
  }
  return "";
}

}  // namespace

TEST_CASE("a backup restored into an empty folder resumes a game and verifies all") {
  Server server({"--set", "engine.path=" + stand_in_engine().string()});
  server.add_player("ada");
  Client first = server.play("ada");
  give_up(begin_game(first));
  server.await_verdict(1);
  // From here on, that game's engine is in the database alone.
  server.stop(SIGTERM);
  server.start();
  create_tournament(server, cup_rules("cup"));
  Client playing = play_in(server, "ada", "cup");
  wait_until_turn(begin_game(playing), 3);

  fs::create_directory(server.scratch() / "own");
  fs::permissions(server.scratch() / "own", fs::perms::owner_all);
  const std::string file = server.scratch() / "own/backup";
  const Ran backup = server.gloam({"backup", file});
  REQUIRE(backup.errors.empty());
  REQUIRE(backup.status == 0);
  CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  CHECK(names_in_folder(server.scratch() / "own") == std::set<std::string>{"backup"});
  CHECK(successes_on_record(server) == 1);
  const std::string keys_backed_up = typed(server.unfinished_log(2));
  wait_until_turn(playing, 5);
  CHECK_THAT(server.gloam({"restore", file, "--replace"}).errors, Contains("a server is using"));

  const std::string keys = announced_keys(server);
  server.stop(SIGTERM);
  fs::remove_all(server.scratch() / "data");
  const Ran restore = server.gloam({"restore", file});
  REQUIRE(restore.errors.empty());
  REQUIRE(restore.status == 0);
  server.start();
  const std::size_t host_keys_end = keys.find("Signing key");
  CHECK(announced_keys(server).substr(0, host_keys_end) == keys.substr(0, host_keys_end));
  CHECK(announced_keys(server) != keys);
  CHECK(typed(server.unfinished_log(2)) == keys_backed_up);
  CHECK(server.game(1).at("restored") == false);
  CHECK(server.game(2).at("restored") == true);
  CHECK(server.game(2).at("ranked") == false);
  CHECK(server.game(2).at("state") == "saved");
  CHECK_THAT(server.get("/games/1").body, !Contains("restored from a backup"));
  CHECK_THAT(server.get("/games/2").body,
             Contains("restored from a backup") && !Contains("was voided"));
  CHECK_THAT(server.ask({"games"}).output, Contains("(restored)"));

  Client resumed = play_in(server, "ada", "cup");
  resumed.await("This game is unranked").await_that("turn 3", [](const std::string& screen) {
    return turn_on(screen) == 3;
  });
  give_up(wait_until_turn(resumed, 4)).await("Ledger receipt");
  resumed.type("\r").await("Restored from a backup");
  CHECK(server.await_verdict(2).at("verdict") == "verified");
  CHECK_THAT(server.gloam({"verify", "--all"}).output,
             Contains("2 verified, 0 rejected, 0 not checked"));
  CHECK_THAT(server.gloam({"ledger", "check"}).output,
             Contains("is sound") && Contains("Restored from a backup"));

  close_tournament(server, "cup");
  const Words audit{"audit", "--tournament", "cup", "--no-luck"};
  CHECK_THAT(server.gloam(audit).output, Contains("SOUND") && Contains("Restore"));
  const auto report = nlohmann::json::parse(server.gloam(audit + Words{"--json"}).output);
  CHECK(report.at(0).at("restores").at(0).at("games") == nlohmann::json::array({2}));
  CHECK(report.at(0).at("restores").at(0).at("unranked") == nlohmann::json::array({2}));
  CHECK(server.get("/xlogfile").body.find("id=2\t") == std::string::npos);
  CHECK(server.list({"tournament", "show", "cup"}).dump().find("\"rank\":1") == std::string::npos);
}

TEST_CASE("a backup goes through pipes into an external database and a bad one changes nothing") {
  const Scratch scratch;
  const Cluster cluster;
  const Words at_home{"--data", scratch / "data"};
  const Words abroad{"--data", scratch / "unused", "--database", cluster.url()};
  const auto gloam = [](const Words& words) { return run(Words{gloam_program()} + words); };
  const auto pipe_in = [&](std::string_view bytes) {
    return run(Words{"sh", "-c", "cat | \"$@\"", "sh", gloam_program(), "restore", "-"} + abroad,
               bytes);
  };
  CHECK_THAT(gloam(Words{"backup", scratch / "file"} + at_home).errors, Contains("no database"));
  CHECK_THAT(gloam(Words{"restore", scratch.write("letter", "Dear Ada")} + at_home).errors,
             Contains("is not a Gloam backup"));
  CHECK_FALSE(fs::exists(scratch / "data"));
  CHECK_THAT(gloam(Words{"backup", scratch / "file"} + abroad).errors,
             Contains("nothing to back up"));
  CHECK(names_in_folder(scratch / "") == std::set<std::string>{"letter"});

  const Words add_ada{gloam_program(), "user", "add", "ada", "--password-stdin"};
  REQUIRE(run(add_ada + at_home, "secret").status == 0);
  CHECK(gloam(Words{"backup", scratch / "letter"} + at_home).status == 2);
  CHECK(contents_of(scratch / "letter") == "Dear Ada");
  const std::string file = gloam(Words{"backup", "-"} + at_home).output;

  const Ran cut = pipe_in(file.substr(0, file.size() - 1));
  CHECK(cut.status == 2);
  CHECK_THAT(cut.errors, Contains("standard input is truncated"));
  CHECK(sql::Connection(cluster.url())
            .run("select from pg_tables where schemaname = 'public'")
            .empty());
  CHECK(pipe_in(file).status == 0);
  CHECK(run(add_ada + abroad, "secret").status == 1);
  CHECK_THAT(pipe_in(file).errors, Contains("not empty"));
}

TEST_CASE("scheduled backups outlast a restart and a failure and only the newest are kept") {
  const Words schedule{"--set", "backup.every_hours=24", "--set", "backup.keep=2"};
  Server server(schedule);
  const fs::path folder = server.scratch() / "data-backups";
  const auto await_backups = [&](std::size_t count) {
    REQUIRE(eventually([&] {
      const std::vector<std::string> lines = daemon::lines_of(server.log());
      return static_cast<std::size_t>(std::ranges::count_if(lines, [](const std::string& line) {
               return contains(line, "backed up to");
             })) == count;
    }));
  };
  const auto let_a_day_pass = [&] {
    server.database().run("update backups set made_at = made_at - interval '25 hours'");
  };
  await_backups(1);
  const std::string made = *names_in_folder(folder).begin();
  const std::string series = made.substr(0, made.rfind('-') + 1);
  const std::string oldest = series + "20200101T000000Z.backup";
  const std::string older = series + "20210101T000000Z.backup";
  const std::string strangers = "gloam-00000000-20190101T000000Z.backup";
  fs::rename(folder / made, folder / oldest);
  fs::copy(folder / oldest, folder / older);
  fs::copy(folder / oldest, folder / strangers);

  fs::permissions(folder, fs::perms::owner_read | fs::perms::owner_exec);
  let_a_day_pass();
  CHECK(eventually([&] {
    return !server.database().run("select from backups where failure like 'cannot write%'").empty();
  }));
  CHECK_THAT(server.log(), Contains("the scheduled backup failed: cannot write"));
  CHECK(names_in_folder(folder) == std::set{oldest, older, strangers});
  fs::permissions(folder, fs::perms::owner_all);

  server.stop(SIGKILL);
  fs::copy(folder / oldest, folder / (older + ".partial-abcdef"));
  server.start(schedule);
  let_a_day_pass();
  await_backups(1);
  std::set<std::string> names = names_in_folder(folder);
  CHECK(names.erase(older) + names.erase(strangers) == 2);
  REQUIRE(names.size() == 1);
  CHECK(successes_on_record(server) == 2);
  server.stop(SIGTERM);
  CHECK(server.gloam({"restore", folder / *names.begin(), "--replace"}).status == 0);
}

TEST_CASE("a server removes old practice games and their addresses say so") {
  const Server server({"--set", "retention.practice_days=30"});
  server.add_player("ada");
  Client client = server.play("ada", {"--seed", "moth"});
  give_up(begin_game(client));
  server.await_verdict(1);
  CHECK(server.get("/games/1").status == 200);
  server.database().run("update games set ended_at = ended_at - interval '31 days'");
  REQUIRE(eventually([&] { return server.list({"games"}).empty(); }));
  for (const char* const address : {"/games/1", "/games/1/replay.gloam", "/api/v1/games/1"}) {
    const Fetched answer = server.get(address);
    CHECK(answer.status == 410);
    CHECK_THAT(answer.body, Contains("was a practice game"));
  }
  CHECK(server.get("/games/2").status == 404);
  CHECK_THAT(server.ask({"dump", "1"}).errors, Contains("was a practice game"));
  CHECK(server.gloam({"verify", "--all"}).status == 0);
}

TEST_CASE("a cluster of another major version is refused with the steps that move its data") {
  const Scratch scratch;
  const std::string data = scratch / "data";
  const auto gloam = [&](const Words& words) {
    return run(Words{gloam_program()} + words + Words{"--data", data}, "secret");
  };
  const Words add_ada{"user", "add", "ada", "--password-stdin"};
  const Words usual{"--set", "database.programs=" + ops::postgres_programs({}).string()};
  const Ran added = gloam(add_ada);
  REQUIRE(added.status == 0);
  CHECK_THAT(added.errors, Contains("making a new database in " + data));

  const std::string version = contents_of(data + "/postgres/cluster/PG_VERSION");
  scratch.write("data/postgres/cluster/PG_VERSION", "8\n");
  CHECK_THAT(gloam(add_ada).errors, Contains("made by PostgreSQL 8, which is not installed") &&
                                        Contains("gloam backup moving.backup --data " + data));
  CHECK_THAT(gloam(add_ada + usual).errors, Contains("but database.programs names PostgreSQL"));
  scratch.write("data/postgres/cluster/PG_VERSION", version);

  // The data moves to a second version and back, if the machine has one.
  if (const std::string programs = other_postgres_programs(); !programs.empty()) {
    const Words other{"--set", "database.programs=" + programs};
    CHECK_THAT(gloam(add_ada + other).errors, Contains("(4) gloam restore"));
    for (const Words& destination : {other, usual}) {
      REQUIRE(gloam(Words{"backup", scratch / "moving"} + other).status == 0);
      fs::remove_all(data + "/postgres");
      REQUIRE(gloam(Words{"restore", scratch / "moving"} + destination).status == 0);
      CHECK((contents_of(data + "/postgres/cluster/PG_VERSION") == version) ==
            (destination == usual));
      CHECK(gloam(add_ada + destination).status == 1);
      CHECK(gloam(Words{"ledger", "check"} + destination).status == 0);
    }
  }
}

}  // namespace gloam::test
