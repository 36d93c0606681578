#pragma once

#include <string>
#include <string_view>

namespace gloam::daemon {

/// Converts loosely written TOML into strict TOML, line for line. It accepts keys with spaces,
/// values without quotes and any line ends. Every single value becomes a string. Throws Refusal if
/// the file is not plain text.
std::string as_strict_toml(std::string_view file);

/// Returns the text in double quotes, with escapes.
std::string toml_string(std::string_view text);

[[noreturn]] void refuse_line(std::size_t line, std::string_view cause);

}  // namespace gloam::daemon
