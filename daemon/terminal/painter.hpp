#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/screen_writer.hpp"

namespace gloam::daemon {

using protocol::append_utf8;
using protocol::Colours;
using protocol::Palette;

Colours colours_of(std::string_view terminal_name);

/// The ECMA-48 bytes that turn `before` into `after`. If their sizes differ, nothing is assumed
/// of the terminal. Otherwise it must be as the last paint left it.
std::string paint(const protocol::Screen& before, const protocol::Screen& after,
                  const Palette& palette);

}  // namespace gloam::daemon
