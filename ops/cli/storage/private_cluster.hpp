#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>
#include <thread>

#include "daemon/base/system/descriptor.hpp"
#include "ops/cli/settings/settings.hpp"
#include "ops/cli/storage/child.hpp"
#include "ops/cli/storage/postgres_versions.hpp"

namespace gloam::ops {

/// A server's use is `lasting`, so that commands beside it can rely on its cluster.
enum class StorageUse { brief, lasting };

/// The PostgreSQL cluster in the data folder, kept running while this object lasts. One process
/// runs it at a time. The others use it, and one of them takes over if it stops.
class PrivateCluster {
 public:
  /// Returns when the cluster accepts connections and has Gloam's database.
  PrivateCluster(const Settings& settings, StorageUse storage_use);

  std::string url() const { return url_of("gloam"); }

 private:
  std::string url_of(std::string_view database) const;
  void await_readiness();
  void supervise(const std::stop_token& stop);
  void run_postgres(const std::stop_token& stop, daemon::Descriptor lock);
  void create_cluster(int lock) const;
  std::string last_logged_error() const;

  std::filesystem::path folder_;
  std::filesystem::path programs_;
  daemon::Descriptor server_mark_;
  std::atomic<bool> is_run_here_ = false;
  std::mutex mutex_;
  std::string failure_;
  int failure_count_ = 0;
  std::jthread supervisor_;
};

}  // namespace gloam::ops
