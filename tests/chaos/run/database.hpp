#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>

#include "tests/chaos/run/disk.hpp"
#include "tests/chaos/run/service.hpp"

namespace gloam::chaos {

/// A PostgreSQL primary and its synchronous standby, which change places at a failover. Other
/// threads may use the constant members.
class Database {
 public:
  static constexpr std::size_t server_count = 2;

  /// Returns once commits wait for the standby.
  explicit Database(const Disk& disk);

  /// Starts each server that is down, unless it is being held down.
  void restart_if_down();
  Service& primary() { return *servers_.at(primary_); }
  Service& standby() { return *servers_.at(1 - primary_); }
  Service& server(std::size_t number) { return *servers_.at(number); }
  /// Returns the folder that holds a server's socket.
  std::string folder_of(std::size_t number) const;
  /// The URL reaches whichever server is the primary.
  std::string url_for(std::string_view role) const;

  /// This call may block while a server is frozen.
  bool is_standby_following() const;
  /// Kills the primary for good and promotes the standby, which gets a new standby of its own.
  /// With `loses_the_latest`, the primary first writes for a while what the standby never gets.
  void fail_over(bool loses_the_latest);

 private:
  std::string url_of_server(std::size_t number) const;
  void make_standby();
  void await(const std::function<bool()>& is_ready);

  std::string root_;
  std::array<std::optional<Service>, server_count> servers_;
  std::size_t primary_ = 0;
};

/// The process titles of the nodes' backends begin with this text.
inline constexpr std::string_view node_backend_title = "postgres: gloam gloam";
inline constexpr const char* socket_name = "/.s.PGSQL.5432";

std::filesystem::path postgres_program(std::string_view name);
/// Returns the server's processes, with the postmaster last.
std::vector<pid_t> postgres_processes(Service& postgres);

}  // namespace gloam::chaos
