#include "tests/chaos/run/estate.hpp"

#include <fmt/core.h>

#include "ops/storage/private_cluster.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::chaos {
namespace {

using test::Words;
using test::operator+;

constexpr const char* socket_name = "/.s.PGSQL.5432";

void must_succeed(const test::Ran& ran) {
  if (ran.status != 0) {
    throw std::runtime_error("a command failed: " + ran.errors);
  }
}

std::string url_for(std::string_view role, std::string_view database, std::string_view folder) {
  return fmt::format("user={} dbname={} port=5432 host={}", role, database, folder);
}

std::string made_folder(const std::string& folder) {
  std::filesystem::create_directory(folder);
  return folder;
}

// Small log segments that are never reused need the disk often. Commits are asynchronous unless a
// session asks otherwise, so a node that did not ask would be caught losing keys.
Words postgres_command(const Disk& disk) {
  return test::without_root() + Words{postgres_program("postgres"),
                                      "-D",
                                      disk.folder() + "/cluster",
                                      "-k",
                                      disk.folder(),
                                      "--port=5432",
                                      "--listen_addresses=",
                                      "--wal_recycle=off",
                                      "--min_wal_size=2MB",
                                      "--max_wal_size=16MB",
                                      "--shared_buffers=16MB",
                                      "--synchronous_commit=off"};
}

int announced_ssh_port(const std::string& greeting) {
  constexpr std::string_view before = "ready ssh=127.0.0.1:";
  return greeting.starts_with(before) && test::contains(greeting, "\n")
             ? std::stoi(greeting.substr(before.size()))
             : 0;
}

std::string last_words(const Service& service) {
  constexpr std::size_t most_bytes = 2000;
  const std::string log = service.log();
  return log.substr(log.size() - std::min(log.size(), most_bytes));
}

}  // namespace

std::filesystem::path postgres_program(std::string_view name) {
  return ops::postgres_programs({}) / name;
}

Node::Node(const std::filesystem::path& gloam, const std::string& folder, const Disk& disk)
    : link(made_folder(folder) + socket_name, disk.folder() + socket_name),
      service({gloam,        "serve",
               "--ssh",      "127.0.0.1:0",
               "--telnet",   "off",
               "--web",      "off",
               "--data",     folder + "/data",
               "--database", url_for("gloam", "gloam", folder),
               "--set",      "limits.game_starts_per_hour=10000",
               "--set",      "challenges.daily=false",
               "--set",      "challenges.weekly=false",
               "--set",      "limits.spare_loopback=true",
               "--set",      "backup.every_hours=0"},
              SIGKILL) {}

Estate::Estate(const std::filesystem::path& programs)
    : gloam_(absolute(programs / "gloam")),
      disk_(scratch_ / "disk"),
      postgres_(postgres_command(disk_), SIGQUIT) {
  if (!exists(gloam_)) {
    throw std::runtime_error("there is no " + gloam_.string());
  }
  must_succeed(test::run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", scratch_ / "key"}));
  create_database();
  for (std::size_t number = 0; number < node_count; ++number) {
    nodes_.at(number).emplace(gloam_, scratch_ / fmt::format("node-{}", number), disk_);
  }
  for (std::size_t number = 0; number < node_count; ++number) {
    await(node(number).service, [&] { return port_of(number) != 0; });
  }
}

void Estate::create_database() {
  must_succeed(test::run(test::without_root() +
                         Words{postgres_program("initdb"), "-D", disk_.folder() + "/cluster",
                               "--username=overseer", "--no-sync", "--auth=trust",
                               "--encoding=UTF8", "--locale=C", "--wal-segsize=1"}));
  sql::Connection database(url_for("overseer", "postgres", disk_.folder()));
  await(postgres_, [&] {
    try {
      return !database.run("select").empty();
    } catch (const sql::DatabaseError&) {
      return false;
    }
  });
  database.run("create role gloam login");
  database.run("create database gloam owner gloam");
}

void Estate::await(const Service& service, const std::function<bool()>& is_up) {
  if (!test::eventually([&] {
        tend();
        return is_up();
      })) {
    throw std::runtime_error("a service did not start:\n" + last_words(service));
  }
}

void Estate::tend() {
  postgres_.tend();
  for (std::optional<Node>& each : nodes_) {
    if (!each) {
      continue;
    }
    // One that is not ready may give up, because the database is away.
    if (each->port != 0 && !each->service.is_running()) {
      throw std::runtime_error("a node ended of itself:\n" + last_words(each->service));
    }
    each->service.tend();
    if (each->port == 0 && each->service.is_running()) {
      each->port = announced_ssh_port(each->service.greeting());
    }
  }
}

std::string Estate::overseer_url() const { return url_for("overseer", "gloam", disk_.folder()); }

test::Ran Estate::gloam(const Words& words) const {
  test::Process process(
      Words{gloam_} + words +
      Words{"--data", scratch_ / "data", "--database", url_for("gloam", "gloam", disk_.folder())});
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

void Estate::add_player(const std::string& name) const {
  must_succeed(gloam({"user", "add", name, "--key", scratch_ / "key.pub"}));
}

// The alias holds both nodes to one host key, whatever their ports.
Words Estate::ssh(const std::string& player, int port) const {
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
