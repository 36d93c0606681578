#pragma once

#include <string>
#include <string_view>

namespace gloam::protocol {

/// Whether it may stand in an entry: printable ASCII and line feeds.
bool is_entry_text(std::string_view text);

/// Makes untrusted text fit an entry: one line, cut to length, with `?` for unprintable bytes.
std::string entry_line(std::string_view text, std::size_t most_bytes);

}  // namespace gloam::protocol
