#include <algorithm>

#include "game/ui/drawing/pages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

struct SheetFigure {
  const char* name;
  Word value;
};

void draw_figures(const Pane& column, std::initializer_list<SheetFigure> figures) {
  int y = 0;
  for (const SheetFigure& figure : figures) {
    column.write(0, y, figure.name, styles::quiet);
    column.write_right(y++, figure.value.text);
  }
}

std::string worn_text(const rules::View& view) {
  std::string list;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    if (const rules::KnownItem item = view.pack(slot); item.count > 0 && item.worn) {
      add_to_list(list, item_name(item.face));
    }
  }
  return list;
}

/// The mightiest first, since a long list is cut.
std::string slain_text(const rules::View& view) {
  std::string list;
  for (int index = content::count_of<content::Monster> - 1; index >= 0; --index) {
    const auto kind = static_cast<content::Monster>(index);
    if (const int count = view.kills(kind); count > 0) {
      add_to_list(list, count > 1 ? fill("{} x{}", {about(kind).name, count})
                                  : std::string(about(kind).name));
    }
  }
  return list;
}

void draw_sheet_list(const Pane& pane, const char* name, const std::string& list) {
  constexpr int indent = 7;
  pane.write(0, 0, name, styles::quiet);
  const auto lines = wrapped(list.empty() ? "nothing" : list, pane.width - indent - 3);
  const int count = static_cast<int>(lines.size());
  for (int y = 0; y < std::min(count, pane.height); ++y) {
    pane.write(indent, y, lines[y] + (y + 1 == pane.height && count > pane.height ? "..." : ""));
  }
}

}  // namespace

void draw_sheet(const Pane& pane, const rules::View& view, std::string_view player) {
  using content::Attribute;
  const rules::Actor& self = view.self();
  const Pane inside = pane.part(0, 0, 54, 19).framed("Character");
  const auto out_of = [&](int value, Attribute most) { return fill("{}/{}", {value, self[most]}); };
  inside.write(0, 0, fill("{} the {}", {player, about(view.background()).name}), styles::title);
  draw_figures(inside.part(0, 2, 22, 7),
               {{"Shield", out_of(self.shield, Attribute::shield)},
                {"Stamina", out_of(self.stamina, Attribute::stamina)},
                {"Health", out_of(self.health, Attribute::health)},
                {"Resists fire", fill("{}%", {self[Attribute::resist_fire]})},
                {"Resists poison", fill("{}%", {self[Attribute::resist_poison]})},
                {"Gold", view.gold()}});
  draw_figures(inside.part(28, 2, 22, 7), {{"Attack", self[Attribute::attack]},
                                           {"Defence", self[Attribute::defence]},
                                           {"Damage", damage_range(self[Attribute::damage])},
                                           {"Speed", fill("{}%", {self.speed()})},
                                           {"Noise", self[Attribute::noise]},
                                           {"Score", view.score()}});
  draw_sheet_list(inside.part(0, 9, inside.width, 3), "Wears", worn_text(view));
  draw_sheet_list(inside.part(0, 12, inside.width, 5), "Slain", slain_text(view));
}

}  // namespace gloam::ui
