#pragma once

#include <string>
#include <string_view>

namespace gloam::web {

/// A user's bytes as UTF-8 that can steer neither a terminal nor the direction of a page. Tabs and
/// line feeds stay, and CR LF becomes LF. Any other ASCII control becomes its picture, such as ␛,
/// and whatever else is unfit becomes U+FFFD.
std::string harmless_text(std::string_view bytes);

}  // namespace gloam::web
