#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::protocol {

/// The runs of cells that turn `before` into `after`. A new size starts from a blank screen.
std::string encode_difference(const Screen& before, const Screen& after);

/// Throws FormatError.
void apply_difference(Screen& screen, std::string_view difference);

}  // namespace gloam::protocol
