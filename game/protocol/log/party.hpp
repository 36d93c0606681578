#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "game/protocol/log/event.hpp"

namespace gloam::protocol {

/// A party's mode is a lone player's and a size, such as `sprint-2`.
std::string party_mode(std::string_view mode, int size);

/// When a late member's move is made for them. The first is the default.
inline constexpr std::array<std::string_view, 3> party_clocks{"move", "most", "none"};

/// What a viewer's `panel` field asks for: a page or the map, through one member's eyes.
struct PanelChoice {
  /// Reads text such as "", "sheet", "eyes-2" or "eyes-2-sheet".
  static PanelChoice from(std::string_view text);
  /// Whether the text asks for anything but the first member's map, and is spelt as `text` would.
  static bool is_known(std::string_view text);
  std::string text() const;

  int seat = 0;
  /// "sheet", "pack", or empty for the map.
  std::string page;
};

/// The first event of a party's log. The names are in the order of the seats.
Event party_event(const std::vector<std::string>& names, std::string_view clock);

}  // namespace gloam::protocol
