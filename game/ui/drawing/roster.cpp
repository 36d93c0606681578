#include "game/ui/drawing/roster.hpp"

#include <algorithm>

#include "game/content/story/person.hpp"
#include "game/ui/drawing/bar.hpp"
#include "game/ui/drawing/figures.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

Style state_style(const rules::Sighting& monster) {
  if (monster.is_ally || monster.afraid) {
    return style_of(Tone::good);
  }
  if (monster.awareness == rules::Awareness::hunting) {
    return monster.poise == rules::PreparedAttack::none ? style_of(Tone::bad)
                                                        : Style{.foreground = 203, .reverse = true};
  }
  return monster.awareness == rules::Awareness::searching ? style_of(Tone::warning) : styles::quiet;
}

Style name_style(const rules::Sighting& monster) {
  return about(monster.kind).unique              ? styles::title
         : monster.rank != content::Rank::common ? style_of(Tone::story)
                                                 : styles::text;
}

/// A name that is too long loses its rank first.
std::string fitted_name(const rules::Sighting& monster, int width) {
  const std::string name = monster_name(monster.kind, monster.rank);
  return width_of(name) <= width ? name : shortened(std::string(about(monster.kind).name), width);
}

void draw_wounds(const Pane& bar, const rules::Sighting& monster) {
  draw_bar(bar, std::max(monster.vitality, 1), 100, monster.is_ally ? 114 : 167);
}

/// Returns the status that most changes how to fight the actor.
const content::StatusKind* chief_status(const rules::Actor& actor) {
  const content::StatusKind* chief = nullptr;
  for (const content::Status status : content::all<content::Status>) {
    if (actor.has(status) && (chief == nullptr || about(status).helpless)) {
      chief = &about(status);
    }
  }
  return chief;
}

void draw_in_two_rows(const Pane& pane, const rules::View& view, const rules::Sighting& monster) {
  const int bar_width = pane.width >= 30 ? 10 : 4;
  pane.put(0, 0, monster_cell(monster));
  pane.write(2, 0, fitted_name(monster, pane.width - 2), name_style(monster));
  const content::StatusKind* status = chief_status(view.examine(monster));
  const bool is_fast = view.outruns_player(monster);
  const int width = status != nullptr || is_fast ? bar_width : 10;
  draw_wounds(pane.part(2, 1, width, 1), monster);
  const int end = pane.write(width + 3, 1, state_of(monster), state_style(monster));
  if (status != nullptr) {
    pane.write(end + 1, 1, status->name, {.foreground = status->colour});
  } else if (is_fast) {
    pane.write(end + 1, 1, "fast", style_of(Tone::warning));
  }
}

void draw_in_one_row(const Pane& pane, const rules::Sighting& monster) {
  constexpr int state_width = 8;
  constexpr int bar_width = 4;
  const int bar_left = pane.width - state_width - bar_width;
  pane.put(0, 0, monster_cell(monster));
  pane.write(2, 0, fitted_name(monster, bar_left - 3), name_style(monster));
  draw_wounds(pane.part(bar_left, 0, bar_width, 1), monster);
  pane.write_right(0, state_of(monster), state_style(monster));
}

int draw_creatures(const Pane& pane, const rules::View& view) {
  if (view.monsters_in_view() == 0) {
    return 0;
  }
  const auto monsters = view.sightings();
  const bool is_roomy = 2 * monsters.size() <= pane.height;
  const int shown = monsters.size() <= pane.height ? monsters.size() : std::max(pane.height - 1, 0);
  int y = 0;
  for (int index = 0; index < shown; ++index) {
    if (is_roomy) {
      draw_in_two_rows(pane.part(0, y, pane.width, 2), view, monsters[index]);
    } else {
      draw_in_one_row(pane.part(0, y, pane.width, 1), monsters[index]);
    }
    y += is_roomy ? 2 : 1;
  }
  if (shown < monsters.size()) {
    pane.write(2, y++, fill("and {} more", {monsters.size() - shown}), styles::quiet);
  }
  return y;
}

}  // namespace

int draw_roster(const Pane& pane, const rules::View& view) {
  int y = draw_creatures(pane, view);
  const rules::FloorView floor = view.floor();
  (view.visible() - view.known_passable()).for_each([&](core::Point cell) {
    const rules::Resident* resident =
        floor.map()[cell] == content::Terrain::resident ? floor.resident_at(cell) : nullptr;
    if (resident != nullptr && y < pane.height) {
      pane.put(0, y, person_cell(resident->person));
      pane.write(2, y++, about(resident->person).name, styles::quiet);
    }
  });
  return y;
}

}  // namespace gloam::ui
