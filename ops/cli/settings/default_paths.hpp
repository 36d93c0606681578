#pragma once

#include <filesystem>
#include <vector>

namespace gloam::ops {

/// Is used when `--data` is not given. Root and the service's user both get /var/lib/gloam.
std::filesystem::path default_data_folder();

/// These files are read, if they exist, when `--config` is not given. A later one wins.
std::vector<std::filesystem::path> default_settings_files(const std::filesystem::path& data_folder);

}  // namespace gloam::ops
