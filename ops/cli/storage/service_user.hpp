#pragma once

#include "ops/cli/settings/settings.hpp"
#include "ops/cli/storage/private_cluster.hpp"

namespace gloam::ops {

/// Where the private cluster keeps its files, socket and log.
std::filesystem::path cluster_folder(const Settings& settings);

/// Where the scheduled backups go.
std::filesystem::path backup_folder(const Settings& settings);
std::filesystem::path guests_folder(const Settings& settings);

/// Makes the folders of the cluster and of a server's backups, if they are needed. Root then
/// becomes the user who owns the cluster, or the service user, for good. Call it before any thread
/// is started.
void enter_data_folder(const Settings& settings, StorageUse storage_use = StorageUse::brief);

}  // namespace gloam::ops
