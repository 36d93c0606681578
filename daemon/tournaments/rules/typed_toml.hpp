#pragma once

#include <string>
#include <string_view>

namespace gloam::daemon {

/// Strict TOML, line for line, from what people take for TOML: keys with spaces, values without
/// quotes, any line ends. Every single value becomes a string. Throws Refusal for what is not plain
/// text.
std::string as_strict_toml(std::string_view file);

/// In double quotes, with escapes.
std::string toml_string(std::string_view text);

[[noreturn]] void refuse_line(std::size_t line, std::string_view cause);

}  // namespace gloam::daemon
