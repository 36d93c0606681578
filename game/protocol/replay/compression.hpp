#pragma once

#include <string>
#include <string_view>

namespace gloam::protocol {

/// Returns one zstd frame, which states its size.
std::string compress(std::string_view bytes);
/// Throws a FormatError that names `subject`, before allocating, for a frame of more than 16 MiB.
std::string expand(std::string_view frame, const std::string& subject);

}  // namespace gloam::protocol
