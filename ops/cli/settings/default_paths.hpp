#pragma once

#include <filesystem>
#include <vector>

namespace gloam::ops {

/// For when `--data` is not given. Root and the service's user share the machine's.
std::filesystem::path default_data_folder();

/// Those that are read, if they exist, when `--config` is not given. A later one wins.
std::vector<std::filesystem::path> default_settings_files(const std::filesystem::path& data_folder);

}  // namespace gloam::ops
