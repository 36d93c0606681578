#include <catch2/catch.hpp>

#include <filesystem>

#include "daemon/accounts/public_keys.hpp"
#include "daemon/base/system/text.hpp"
#include "ops/cli/storage/postgres_versions.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "tests/end_to_end/guest_games.hpp"
#include "tests/support/fixtures/cluster.hpp"
#include "tests/support/fixtures/games.hpp"
#include "tests/support/fixtures/tournaments.hpp"

// These tests open what earlier releases stored, as tests/upgrades/make-sample left it. The stored
// engines are for x86-64.
#ifdef __x86_64__

namespace gloam::test {
namespace {

class ReleaseSample {
 public:
  explicit ReleaseSample(std::filesystem::path folder) : folder_(std::move(folder)) {
    scratch_.write("cup.tar", run({"zstd", "-dc", file("cup.tar.zst")}).output);
    REQUIRE(run({"tar", "-xf", bundle(), "-C", scratch_ / "", "engines"}).status == 0);
  }

  std::string file(const char* name) const { return folder_ / name; }
  std::string bundle() const { return scratch_ / "cup.tar"; }
  std::string engine() const {
    return std::filesystem::directory_iterator(scratch_ / "engines")->path();
  }
  std::string signing_key() const {
    return std::string(daemon::trimmed(contents_of(file("signing-key"))));
  }

  void load_database(const Cluster& cluster) const {
    const Ran loaded = run({ops::postgres_programs({}) / "psql", "-X", "--set=ON_ERROR_STOP=1",
                            "--single-transaction", "--file=-", cluster.url()},
                           run({"zstd", "-dc", file("database.sql.zst")}).output);
    INFO(loaded.errors);
    REQUIRE(loaded.status == 0);
    sql::Connection(cluster.url())
        .run("update engines set program = $1", {sql::Binary{contents_of(engine())}});
  }

 private:
  std::filesystem::path folder_;
  Scratch scratch_;
};

std::vector<std::filesystem::path> release_samples() {
  const std::filesystem::directory_iterator folders(source_folder() / "tests/upgrades/samples");
  return {begin(folders), end(folders)};
}

void check_stored_things_are_there(const Server& server, const ReleaseSample& sample) {
  CHECK(run(server.ssh("play", {"-oStrictHostKeyChecking=yes", "-oHostKeyAlias=gloam",
                                "-oUpdateHostKeys=no",
                                "-oUserKnownHostsFile=" + sample.file("known_hosts")}) +
            Words{"who"})
            .status == 0);
  CHECK(server.get("/xlogfile").body == contents_of(sample.file("xlogfile")));
  const std::string dump = contents_of(sample.file("dump.txt"));
  CHECK_THAT(server.get("/games/1/dump.txt").body,
             Catch::StartsWith(dump.substr(0, dump.rfind("  ssh play@HOST"))));
  CHECK(server.list({"scores"}).at(0).at("id") == 1);
  CHECK_THAT(server.gloam({"admin", "bans"}).output, Catch::Contains("192.0.2.0/24: spam"));
  CHECK(contains(server.get("/recordings/1/replay.ttyrec").body, "Dlvl"));
  server.lobby().await("Log in").type("lada\rmoth and lamp\r").await("Logged in as ada");
}

void finish_stored_games(const Server& server, bool are_ranked) {
  sql::Connection database = server.database();
  for (const char* const name : {"ada", "bob"}) {
    sql::add_keys(database, sql::find_account(database, name).value(),
                  daemon::parse_public_keys(server.public_key()));
  }
  const auto finish = [&](Client client, std::int64_t id) {
    client.await_that("turn 3", [](const std::string& screen) { return turn_on(screen) == 3; });
    give_up(wait_until_turn(client, 4));
    const nlohmann::json game = server.await_verdict(id);
    CHECK(game.at("verdict") == "verified");
    CHECK(game.at("ranked") == are_ranked);
  };
  finish(server.play("ada"), 2);
  finish(play_in(server, "bob", "league"), 3);
  Client nethack = server.resume("ada", "nethack");
  await_annotation(nethack, "heirloom");
}

void check_history_is_sound(const Server& server, const ReleaseSample& sample) {
  close_tournament(server, "league");
  CHECK_THAT(server.gloam({"verify", "--all"}).output,
             Catch::Contains("3 verified, 0 rejected, 0 not checked"));
  for (const Words& check : {Words{"ledger", "check", "--key", sample.signing_key()},
                             Words{"audit", "--tournament", "cup", "--no-luck"},
                             Words{"audit", "--tournament", "league", "--no-luck"}}) {
    const Ran ran = server.gloam(check);
    INFO(ran.output << ran.errors);
    CHECK(ran.status == 0);
  }
}

}  // namespace

TEST_CASE("an earlier release's database is migrated and its games go on") {
  const ReleaseSample sample(GENERATE(from_range(release_samples())));
  const Cluster cluster;
  sample.load_database(cluster);
  const SettingsFile settings(nethack_entry);
  const Server server(settings.with(), cluster.url());
  CHECK(contains(server.greeting(), sample.signing_key()));
  check_stored_things_are_there(server, sample);
  finish_stored_games(server, true);
  check_history_is_sound(server, sample);
}

TEST_CASE("an earlier release's backup is restored and its games go on") {
  const ReleaseSample sample(GENERATE(from_range(release_samples())));
  const Cluster cluster;
  const Scratch scratch;
  const Ran restored = run({gloam_program(), "restore", sample.file("server.backup"), "--data",
                            scratch / "data", "--database", cluster.url()});
  INFO(restored.errors);
  REQUIRE(restored.status == 0);
  const SettingsFile settings(nethack_entry);
  const Server server(settings.with(), cluster.url());
  check_stored_things_are_there(server, sample);
  finish_stored_games(server, false);
  check_history_is_sound(server, sample);
}

TEST_CASE("an earlier release's replay verifies and its bundle is sound") {
  const ReleaseSample sample(GENERATE(from_range(release_samples())));
  const Scratch scratch;
  const auto gloam = [&](const Words& words) {
    const Ran ran = run(Words{gloam_program()} + words + Words{"--data", scratch / "data"});
    INFO(ran.errors);
    CHECK(ran.status == 0);
    return ran.output;
  };
  const Words replay{sample.file("game.gloam"), "--engine", sample.engine()};
  CHECK_THAT(gloam(Words{"verify"} + replay), Catch::Contains("verified"));
  CHECK(gloam(Words{"replay", "--format", "dump"} + replay) ==
        contents_of(sample.file("dump.txt")));
  CHECK_THAT(gloam({"audit", sample.bundle(), "--key", sample.signing_key(), "--no-luck"}),
             Catch::Contains("SOUND"));
}

}  // namespace gloam::test

#endif
