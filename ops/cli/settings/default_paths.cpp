#include "ops/cli/settings/default_paths.hpp"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

namespace gloam::ops {
namespace {

constexpr const char* system_data_folder = "/var/lib/gloam";

std::filesystem::path folder_in_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_system_data_folder(const std::filesystem::path& folder) {
  return (folder / "").lexically_normal() == std::filesystem::path(system_data_folder) / "";
}

}  // namespace

std::filesystem::path default_data_folder() {
  if (const auto folder = folder_in_variable("XDG_DATA_HOME"); folder.is_absolute()) {
    return folder / "gloam";
  }
  const auto home = folder_in_variable("HOME");
  if (geteuid() == 0 || is_system_data_folder(home)) {
    return system_data_folder;
  }
  if (home.empty()) {
    throw std::runtime_error("HOME is not set: name a data folder with --data");
  }
  return home / ".local/share/gloam";
}

// The machine's settings may name its ports and its database, so no other data folder gets them.
std::vector<std::filesystem::path> default_settings_files(
    const std::filesystem::path& data_folder) {
  if (is_system_data_folder(data_folder)) {
    return {"/etc/gloam/gloam.toml", data_folder / "gloam.toml"};
  }
  return {data_folder / "gloam.toml"};
}

}  // namespace gloam::ops
