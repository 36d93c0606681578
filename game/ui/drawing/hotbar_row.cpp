#include "game/ui/drawing/hotbar_row.hpp"

#include <algorithm>

#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

constexpr int longest_label = 32;

/// Returns "*" while it is sustained, "~3" while it needs 3 more mana, or " x2" for two of a thing.
std::string state_mark(const HotbarEntry& entry) {
  if (entry.sustained) {
    return "*";
  }
  if (entry.debt > 0) {
    return fill("~{}", {entry.debt});
  }
  return entry.count ? fill(" x{}", {*entry.count}) : "";
}

/// Returns the longest label that lets all fit. Labels get wider gaps only if none is cut.
int label_room(const std::array<HotbarEntry, hotbar_size>& entries, int width) {
  int room = longest_label;
  for (; room > 1; --room) {
    const int spaces = room == longest_label ? 3 : 2;
    int needed = 1;
    for (const HotbarEntry& entry : entries) {
      if (!entry.label.empty()) {
        needed += width_of(entry.key) + width_of(shortened(entry.label, room)) +
                  width_of(state_mark(entry)) + spaces;
      }
    }
    if (needed <= width) {
      break;
    }
  }
  return room;
}

}  // namespace

void draw_hotbar(const Pane& row, const Session& session) {
  const auto entries = hotbar_entries(session);
  const int room = label_room(entries, row.width);
  int x = 0;
  for (const HotbarEntry& entry : entries) {
    if (entry.label.empty()) {
      continue;
    }
    Style style = entry.ready || entry.sustained ? Style{.foreground = entry.colour}
                                                 : Style{.foreground = 243};
    style.reverse = entry.sustained;
    const bool is_spaced = x > 0 && room == longest_label;
    x = row.write(x, 0, fill(is_spaced ? "  {} " : " {} ", {entry.key}),
                  {.foreground = styles::key.foreground});
    x = row.write(x, 0, shortened(entry.label, room) + state_mark(entry), style);
  }
  if (x > 0) {
    row.put(x, 0, {});
  }
}

}  // namespace gloam::ui
