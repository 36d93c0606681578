#pragma once

#include <string>
#include <vector>

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// Returns the text of each file. Throws unless all are host keys, and of different types.
std::vector<std::string> read_host_keys(const std::vector<std::string>& files);

int host_key_show_command(const Settings& settings);
int host_key_replace_command(const Settings& settings);
int host_key_import_command(const Settings& settings, const std::vector<std::string>& files);

}  // namespace gloam::ops
