#include "tests/chaos/run/deployment.hpp"

#include <fmt/core.h>

#include "game/protocol/replay/signature.hpp"
#include "sql/store/ledger/server_keys.hpp"
#include "tests/chaos/run/guest_bot.hpp"

namespace gloam::chaos {
namespace {

using test::Words;
using test::operator+;

constexpr std::string_view node_settings = R"toml(
backup.every_hours = 0
challenges.daily = false
challenges.weekly = false
limits.game_starts_per_hour = 10000
limits.spare_loopback = true
)toml";

void must_succeed(const test::Ran& ran) {
  if (ran.status != 0) {
    throw std::runtime_error("a command failed: " + ran.errors);
  }
}

/// Returns 0 until the line that says `ready` is whole.
int announced_port(const std::string& greeting, const std::string& service) {
  const std::string before = ' ' + service + "=127.0.0.1:";
  const std::size_t place = greeting.find(before);
  return greeting.starts_with("ready ") && test::contains(greeting, "\n") &&
                 place != std::string::npos
             ? std::stoi(greeting.substr(place + before.size()))
             : 0;
}

}  // namespace

Node::Node(const std::filesystem::path& gloam, const std::string& folder, const Database& database,
           const std::string& settings_file)
    : service(
          Words{gloam, "serve", "--data", folder + "/data", "--config", settings_file} +
              Words{"--ssh", "127.0.0.1:0", "--telnet", "off", "--web", "127.0.0.1:0", "--database",
                    fmt::format("user=gloam dbname=gloam port=5432 host={0}/link-0,{0}/link-1",
                                folder)},
          SIGKILL) {
  for (std::size_t number = 0; number < Database::server_count; ++number) {
    const std::string place = fmt::format("{}/link-{}", folder, number);
    std::filesystem::create_directories(place);
    links.emplace_back(place + socket_name, database.folder_of(number) + socket_name);
  }
}

Deployment::Deployment(const std::filesystem::path& programs)
    : gloam_(absolute(programs / "gloam")), disk_(scratch_ / "disk"), database_(disk_) {
  if (!exists(gloam_)) {
    throw std::runtime_error("there is no " + gloam_.string());
  }
  must_succeed(test::run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", scratch_ / "key"}));
  const std::string settings_file =
      scratch_.write("gloam.toml", std::string(node_settings).append(counting_game_entry));
  for (std::size_t number = 0; number < node_count; ++number) {
    nodes_.at(number).emplace(gloam_, scratch_ / fmt::format("node-{}", number), database_,
                              settings_file);
  }
  for (std::size_t number = 0; number < node_count; ++number) {
    if (!test::eventually([&] {
          restart_if_down();
          return port_of(number) != 0;
        })) {
      throw std::runtime_error("a node did not start:\n" + node(number).service.log_tail());
    }
  }
  protocol::start_crypto();
  sql::Connection connection(admin_url());
  fingerprint_ = protocol::fingerprint(sql::signing_keys(connection).back());
}

void Deployment::restart_if_down() {
  database_.restart_if_down();
  for (std::optional<Node>& each : nodes_) {
    // A node that is not ready yet may exit, because the database is unreachable.
    if (each->port != 0 && !each->service.is_running()) {
      throw std::runtime_error("a node ended of itself:\n" + each->service.log_tail());
    }
    each->service.restart_if_down();
    if (each->port == 0 && each->service.is_running()) {
      const std::string greeting = each->service.greeting();
      each->web_port = announced_port(greeting, "web");
      each->port = announced_port(greeting, "ssh");
    }
  }
}

test::Ran Deployment::gloam(const Words& words) const {
  // The command gets its own home folder, so that an audit remembers no key in the user's.
  test::Process process(
      Words{"env", "-u", "XDG_CONFIG_HOME", "-u", "XDG_DATA_HOME", "-u", "XDG_STATE_HOME",
            "HOME=" + scratch_ / "home", gloam_} +
      words + Words{"--data", scratch_ / "data", "--database", database_.url_for("gloam")});
  // A long run's games take more than one wait to verify.
  constexpr int most_waits = 10;
  for (int waits = 1; waits < most_waits; ++waits) {
    if (test::eventually([&] { return process.status().has_value(); })) {
      break;
    }
  }
  const int status = process.wait();
  return {status, process.output(), process.errors()};
}

void Deployment::add_player(const std::string& name) const {
  must_succeed(gloam({"user", "add", name, "--key", scratch_ / "key.pub"}));
}

// The alias holds both nodes to one host key, whatever their ports.
Words Deployment::ssh(const std::string& player, int port) const {
  return {"ssh",
          "-F",
          "none",
          "-t",
          "-p",
          std::to_string(port),
          "-oBatchMode=yes",
          "-oKexAlgorithms=curve25519-sha256",
          "-oHostKeyAlias=chaos",
          "-oStrictHostKeyChecking=accept-new",
          "-oUserKnownHostsFile=" + scratch_ / "known_hosts",
          "-oIdentityAgent=none",
          "-oIdentitiesOnly=yes",
          "-oIdentityFile=" + scratch_ / "key",
          "-oLogLevel=ERROR",
          "-oEscapeChar=none",
          "--",
          player + "@127.0.0.1"};
}

}  // namespace gloam::chaos
