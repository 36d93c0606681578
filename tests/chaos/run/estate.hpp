#pragma once

#include <filesystem>

#include "tests/chaos/run/disk.hpp"
#include "tests/chaos/run/relay.hpp"
#include "tests/chaos/run/service.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::chaos {

struct Node {
  Node(const std::filesystem::path& gloam, const std::string& folder, const Disk& disk);

  Relay link;
  Service service;
  /// Of SSH. 0 unless it is ready.
  std::atomic<int> port = 0;
};

/// All that a run starts besides its bots: one PostgreSQL, and two nodes that share it.
/// Other threads may use the constant members and `port_of`.
class Estate {
 public:
  static constexpr std::size_t node_count = 2;

  /// Returns when both nodes are ready. Call before any thread is started.
  explicit Estate(const std::filesystem::path& programs);

  /// Starts whatever is down and may start. Throws if a node has ended of itself.
  void tend();

  const Disk& disk() const { return disk_; }
  Service& postgres() { return postgres_; }
  Node& node(std::size_t number) { return nodes_.at(number % node_count).value(); }
  int port_of(std::size_t number) const { return nodes_.at(number % node_count)->port; }

  /// Past the relays, and as another role than the nodes'.
  std::string overseer_url() const;
  /// A command beside the nodes.
  test::Ran gloam(const test::Words& words) const;
  void add_player(const std::string& name) const;
  test::Words ssh(const std::string& player, int port) const;

 private:
  void await(const Service& service, const std::function<bool()>& is_up);
  void create_database();

  std::filesystem::path gloam_;
  test::Scratch scratch_;
  Disk disk_;
  Service postgres_;
  std::array<std::optional<Node>, node_count> nodes_;
};

/// What the titles of the nodes' backends begin with.
inline constexpr std::string_view node_backend_title = "postgres: gloam gloam";

std::filesystem::path postgres_program(std::string_view name);

}  // namespace gloam::chaos
