#pragma once

#include <string>
#include <string_view>

namespace gloam::daemon {

/// Returns `UTF-8` or `CP437`. One game's recordings can have either, since dgamelaunch translates
/// for the players who ask. The result is `usual` unless the bytes show otherwise.
std::string charset_of_ttyrec(std::string_view ttyrec, const std::string& usual);

}  // namespace gloam::daemon
