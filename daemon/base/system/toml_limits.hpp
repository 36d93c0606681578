#pragma once

#include <string_view>

namespace gloam::daemon {

/// Throws Refusal, which names the line, for TOML that is unsafe to give to toml++. That library
/// recurses for each part of a dotted key, searches lists for each heading, and aborts on some bad
/// headings.
void check_toml_limits(std::string_view text);

}  // namespace gloam::daemon
