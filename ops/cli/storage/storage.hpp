#pragma once

#include <optional>
#include <string>

#include "ops/cli/storage/private_cluster.hpp"

namespace gloam::ops {

/// `as_found` is for backups, which copy the database as it is, and restores, which migrate it.
enum class Schema { migrated, as_found };

/// The database that the settings name, or else the private one, with its migrations applied.
/// Root is given up here, so files that only root can read must be read before.
class Storage {
 public:
  Storage(const Settings& settings, StorageUse storage_use, Schema schema = Schema::migrated);

  const std::string& url() const { return url_; }

 private:
  std::optional<PrivateCluster> cluster_;
  std::string url_;
};

bool has_storage(const Settings& settings);
/// Throws unless there is a database, so that a mistyped folder does not pass for an empty server.
void require_existing_storage(const Settings& settings);

}  // namespace gloam::ops
