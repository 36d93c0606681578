#pragma once

#include <filesystem>
#include <list>

#include "tests/chaos/run/database.hpp"
#include "tests/chaos/run/relay.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::chaos {

struct Node {
  Node(const std::filesystem::path& gloam, const std::string& folder, const Database& database,
       const std::string& settings_file);

  /// There is one relay to each database server.
  std::list<Relay> links;
  Service service;
  /// The ports of SSH and of the site are 0 unless the node is ready.
  std::atomic<int> port = 0;
  std::atomic<int> web_port = 0;
};

/// All that a run starts besides its users: the database, and two nodes that share it.
/// Other threads may use the constant members.
class Deployment {
 public:
  static constexpr std::size_t node_count = 2;

  /// Returns when both nodes are ready. Call before any thread is started.
  explicit Deployment(const std::filesystem::path& programs);

  /// Starts whatever is down and not being held down. Throws if a node has exited by itself.
  void restart_if_down();

  const Disk& disk() const { return disk_; }
  const test::Scratch& scratch() const { return scratch_; }
  Database& database() { return database_; }
  Node& node(std::size_t number) { return nodes_.at(number % node_count).value(); }
  int port_of(std::size_t number) const { return nodes_.at(number % node_count)->port; }
  int web_port_of(std::size_t number) const { return nodes_.at(number % node_count)->web_port; }
  /// The fingerprint of the server's signing key, noted before any fault.
  const std::string& fingerprint() const { return fingerprint_; }

  /// The URL bypasses the relays, and uses a different role than the nodes do.
  std::string admin_url() const { return database_.url_for("overseer"); }
  /// Runs a `gloam` command on the nodes' database.
  test::Ran gloam(const test::Words& words) const;
  void add_player(const std::string& name) const;
  test::Words ssh(const std::string& player, int port) const;

 private:
  std::filesystem::path gloam_;
  test::Scratch scratch_;
  Disk disk_;
  Database database_;
  std::array<std::optional<Node>, node_count> nodes_;
  std::string fingerprint_;
};

}  // namespace gloam::chaos
