#include "ops/bench/abuse/target.hpp"

#include <array>
#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include "daemon/accounts/accounts.hpp"
#include "daemon/engines/archive/engine_archive.hpp"
#include "ops/cli/local/local_engines.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/leases.hpp"

namespace gloam::ops {

namespace {

// This guest game tries to write 1 GiB, four times what any player's folder may hold.
constexpr std::string_view filler_entry = R"toml(
[guests.games.filler]
command = ["/bin/sh", "-c", "head -c 1073741824 /dev/zero > big; rm big; echo filled; sleep 0.1"]
)toml";

/// Keys that pass no turn, but open and close the pack, at a person's uneven pace.
protocol::Log long_idle_log() {
  const std::array keys{protocol::key_of('i'), protocol::Key::escape};
  std::minstd_rand random;
  protocol::Log log{protocol::key_event(protocol::Key::enter)};
  while (log.size() < 990'000) {
    log.push_back(protocol::key_event(keys.at((log.size() + 1) % 2)));
    log.back().delay_cs = random() % 8000;
  }
  return log;
}

std::int64_t add_long_game(BenchFixture& fixture, const sql::Account& account) {
  const daemon::Sandbox sandbox;
  const daemon::Engine engine = LocalEngines(fixture.settings(), sandbox).current().engine;
  sql::Connection database(fixture.database_url());
  return sql::add_game(database, account,
                       {.player = account.name,
                        .mode = "sprint",
                        .ruleset = engine.ruleset(),
                        .seed = protocol::seed_from_text("long"),
                        .seed_text = "long"},
                       daemon::entry_for(engine), long_idle_log())
      .value();
}

}  // namespace

AbuseTarget::AbuseTarget(BenchFixture& fixture) : key(fixture.key()) {
  const std::filesystem::path settings = fixture.folder() / "abuse.toml";
  std::ofstream(settings) << filler_entry;
  fixture.add_server_options({"--config", settings});
  fixture.add_server_settings({"limits.spare_loopback=false", "limits.keys_per_second=1000"});
  ssh_port = fixture.ssh_port();
  telnet_port = fixture.port_of("telnet");
  web_port = fixture.web_port();

  sql::Connection database(fixture.database_url());
  daemon::register_account(database, member, password, {});
  daemon::register_account(database, victim, password, {});
  const std::vector<sql::Account> accounts = fixture.add_accounts(5);
  player = accounts[0].name;
  long_game_player = accounts[1].name;
  resumer = accounts[2].name;
  taker = accounts[3].name;
  organiser = accounts[4].name;
  daemon::change_account(database, accounts[4],
                         [](sql::Account& held) { held.is_organiser = true; });

  add_long_game(fixture, accounts[2]);
  long_game_id = add_long_game(fixture, accounts[1]);
  SshClient client(ssh_port);
  const auto game =
      client.log_in(long_game_player, key).run("play practice", protocol::standard_size);
  SshClient::send(game, keys_to_give_up);
  // Wait for the verdict, or the verifier would share the cores with the first timings.
  for (int tenths = 0; sql::find_game(database, long_game_id)->verdict == "pending"; ++tenths) {
    if (tenths == 3000) {
      throw std::runtime_error("the long game got no verdict");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

}  // namespace gloam::ops
