#pragma once

#include <string>
#include <string_view>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::daemon {

enum class Colours { none, basic, full };

struct Palette {
  Colours colours = Colours::full;
  bool has_unicode = false;
};

Colours colours_of(std::string_view terminal_name);

/// The ECMA-48 bytes that turn `before` into `after`. If their sizes differ, nothing is assumed
/// of what the terminal shows.
std::string paint(const protocol::Screen& before, const protocol::Screen& after, Palette palette);

void append_utf8(std::string& text, char32_t character);

}  // namespace gloam::daemon
