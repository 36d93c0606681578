#pragma once

#include <string>
#include <string_view>

// A tournament's title and description may be in any language. They become TOML's escapes before
// toml++ 3.3 reads them, since some characters outside a string make it run unreachable code. The
// ledger's text is ASCII too.

namespace gloam::daemon {

/// Escapes each character beyond ASCII. Bytes that are not UTF-8 are left as they are.
std::string with_toml_escapes(std::string_view text);

/// Whether the line gives a title or a description.
bool begins_prose(std::string_view line);

/// Escapes the first line of a title or description, putting its value in double quotes if need be.
std::string with_prose_escaped(std::string_view line);

}  // namespace gloam::daemon
