#include "game/ui/drawing/sidebar.hpp"

#include <algorithm>

#include "game/ui/drawing/map.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;
using protocol::Colour;

/// Anything above nothing shows, and only a full bar looks full.
void draw_bar(const Pane& bar, int value, int most, Colour colour) {
  const int filled = value <= 0 ? 0 : 1 + (bar.width - 1) * value / most;
  for (int x = 0; x < bar.width; ++x) {
    bar.put(x, 0,
            x < filled ? protocol::Cell{'=', u'\u25a0', {.foreground = colour}}
                       : protocol::Cell{'-', u'\u00b7', styles::faint});
  }
}

void draw_layer(const Pane& row, const char* name, int value, int most, Colour colour) {
  constexpr int label_width = 8;
  constexpr int figures_width = 8;
  row.write(0, 0, name, styles::quiet);
  draw_bar(row.part(label_width, 0, row.width - label_width - figures_width, 1), value, most,
           colour);
  row.write_right(0, fill("{}/{}", {value, most}), most > 0 ? styles::text : styles::faint);
}

void draw_layers(const Pane& pane, int top, const rules::Actor& self) {
  Colour stamina_colour = 179;
  for (const content::Status status : {content::Status::poisoned, content::Status::burning}) {
    stamina_colour = self.has(status) ? about(status).colour : stamina_colour;
  }
  const int most_health = self[Attribute::health];
  const auto row = [&](int index) { return pane.part(0, top + index, pane.width, 1); };
  draw_layer(row(0), "Shield", self.shield, self[Attribute::shield], 111);
  draw_layer(row(1), "Stamina", self.stamina, self[Attribute::stamina], stamina_colour);
  draw_layer(row(2), "Health", self.health, most_health, 2 * self.health > most_health ? 77 : 196);
}

void draw_lantern(const Pane& pane, int y, const rules::View& view) {
  const char* state = view.self().has(content::Status::doused) ? "out"
                      : view.is_veiled()                       ? "veiled"
                                                               : "open";
  const bool lit = view.stands_in_light();
  const Style style{.foreground = Colour(lit ? 222 : 111)};
  pane.write(pane.write(0, y, "Lantern ", styles::quiet), y, state, style);
  pane.write_right(y, lit ? "in light" : "in dark", style);
}

/// Returns the row after them.
int draw_statuses(const Pane& pane, int y, const rules::Actor& self) {
  int x = 0;
  for (int index = 0; index < content::count_of<content::Status>; ++index) {
    if (self.status_turns[index] == 0) {
      continue;
    }
    const content::StatusKind& status = about(static_cast<content::Status>(index));
    const std::string text = fill("{} {}", {status.name, self.status_turns[index]});
    if (x + width_of(text) > pane.width) {
      x = 0;
      ++y;
    }
    x = pane.write(x, y, text, {.foreground = status.colour, .bold = true}) + 1;
  }
  return y + 1;
}

/// Returns the row after them.
int draw_monsters(const Pane& pane, int y, const rules::View& view) {
  const auto monsters = view.sightings();
  const int room = (pane.height - y) / 2;
  const int shown = monsters.size() <= room ? monsters.size() : (pane.height - y - 1) / 2;
  for (int index = 0; index < shown; ++index, y += 2) {
    const rules::Sighting& monster = monsters[index];
    const bool hunting = monster.awareness == rules::Awareness::hunting;
    pane.put(0, y, monster_cell(monster));
    pane.write(2, y, about(monster.kind).name);
    draw_bar(pane.part(2, y + 1, 10, 1), std::max(monster.vitality, 1), 100, 167);
    pane.write(13, y + 1, state_of(monster), hunting ? styles::alarm : styles::quiet);
  }
  if (shown < monsters.size()) {
    pane.write(2, y++, fill("and {} more", {monsters.size() - shown}), styles::quiet);
  }
  return y;
}

/// From the bottom up, so that it keeps its place as monsters come and go.
void draw_belongings(const Pane& pane, int first_free_row, const rules::View& view) {
  constexpr int roomy_height = 28;
  int y = pane.height - 1;
  for (int slot = rules::pack_size - 1; slot >= 0 && y > first_free_row; --slot) {
    const rules::KnownItem item = view.pack(slot);
    if (item.count > 0 && (item.worn || pane.height >= roomy_height)) {
      pane.write(0, y, std::string(1, slot_letter(slot)), styles::faint);
      pane.put(2, y, item_cell(item.face));
      pane.write(4, y--, item_name(item.face, item.count),
                 item.worn ? styles::text : styles::quiet);
    }
  }
}

}  // namespace

void draw_sidebar(const Pane& pane, const rules::View& view, std::string_view player) {
  const std::string_view background = about(view.background()).name;
  pane.write(0, 0, player, styles::title);
  if (width_of(player) + width_of(background) < pane.width) {
    pane.write_right(0, background, styles::quiet);
  }
  pane.write(0, 1, about(view.place()).name, {.foreground = about(view.place()).shades[2]});
  pane.write_right(1, fill("Depth {}/{}", {view.depth(), view.last_depth()}));
  pane.write(0, 2, fill("Turn {}", {view.turns()}));
  pane.write_right(2, fill("Score {}", {view.score()}));
  draw_layers(pane, 4, view.self());
  draw_lantern(pane, 7, view);
  const int below_statuses = draw_statuses(pane, 8, view.self());
  draw_belongings(pane, draw_monsters(pane, below_statuses, view), view);
}

}  // namespace gloam::ui
