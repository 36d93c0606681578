#pragma once

#include <filesystem>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// The folder of `initdb` and `postgres`: the setting's, or Debian's for the cluster's version, or
/// for a new cluster the newest of Debian's.
std::filesystem::path postgres_programs(const Settings& settings);

/// Throws, with the steps that move the data, unless these programs can run the cluster in
/// `folder`: PostgreSQL reads the files of its own major version alone.
void require_fitting_programs(const std::filesystem::path& programs,
                              const std::filesystem::path& folder);

/// Clears `database.programs` if Debian's programs for the cluster's version are installed, so that
/// a backup can be made when the setting already names the next version.
Settings with_cluster_own_programs(Settings settings);

}  // namespace gloam::ops
