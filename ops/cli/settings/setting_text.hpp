#pragma once

#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// A setting's value, as `--set` would take it.
std::string setting_text(const Settings& settings, std::string_view name);

}  // namespace gloam::ops
