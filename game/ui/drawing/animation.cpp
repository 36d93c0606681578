#include "game/ui/drawing/animation.hpp"

#include <algorithm>

namespace gloam::ui {
namespace {

using core::Point;

/// A burst flares, and then fades.
constexpr int burst_frames = 2;

struct FlashLook {
  protocol::Colour flare;
  protocol::Colour fade;
  char16_t glyph;
};

/// In the order of the types of damage.
constexpr std::array<FlashLook, content::count_of<content::DamageType>> flash_looks{
    {{225, 97, u'✶'},
     {220, 160, u'▲'},
     {195, 32, u'❄'},
     {229, 62, u'↯'},
     {155, 28, u'●'},
     {177, 54, u'◌'}}};

int flight_frames(const rules::View& view) {
  int longest = 0;
  for (const rules::Flash& flash : view.flashes()) {
    longest = std::max(longest, steps_between(flash.from, flash.to) - 1);
  }
  return std::min(longest, most_animation_frames - burst_frames);
}

protocol::Cell missile_cell(const rules::Flash& flash) {
  const FlashLook& look = flash_looks[content::index(flash.type)];
  if (flash.is_magic) {
    return {'*', look.glyph, {.foreground = look.flare, .bold = true}};
  }
  const Point way = flash.to - flash.from;
  const char shaft = core::magnitude(way.x) > 2 * core::magnitude(way.y)   ? '-'
                     : core::magnitude(way.y) > 2 * core::magnitude(way.x) ? '|'
                     : (way.x > 0) == (way.y > 0)                          ? '\\'
                                                                           : '/';
  return {shaft, 0, {.foreground = 231, .bold = true}};
}

/// A long flight takes more than a cell in a frame, and a short one waits to land with the rest.
void draw_missile(const MapFrame& frame, const rules::View& view, const rules::Flash& flash,
                  int frames_left, int frames) {
  const int between = steps_between(flash.from, flash.to) - 1;
  const int step = between - (between > frames ? frames_left * between / frames : frames_left);
  if (step < 1) {
    return;
  }
  const Point at = along_line(flash.from, flash.to, step);
  if (view.in_line().contains(at)) {
    frame.put(at, lone(missile_cell(flash)));
  }
}

void draw_burst(const MapFrame& frame, const rules::View& view, const rules::Flash& flash,
                bool is_fading) {
  const FlashLook& look = flash_looks[content::index(flash.type)];
  const protocol::Style style{
      .foreground = look.flare, .background = look.fade, .reverse = !is_fading};
  const core::CellSet cells = flash.cells.empty() ? core::CellSet::of(flash.to) : flash.cells;
  (cells & view.in_line()).for_each([&](Point at) {
    protocol::Cell cell = frame.drawn(at);
    if (!cell.style.bold && !view.monster_at(at)) {
      cell = {'*', flash.is_magic ? look.glyph : u'\0'};
    }
    cell.style = style;
    frame.put(at, {cell, {.style = style}});
  });
}

}  // namespace

int animation_frames(const Session& session) {
  const rules::View view = session.view();
  const bool is_shown = session.interface.acted && session.options.is_on(Setting::animations) &&
                        !covers_screen(session.interface.panel) && !view.flashes().empty();
  return is_shown ? flight_frames(view) + burst_frames : 0;
}

void draw_flashes(const MapFrame& frame, const rules::View& view, int frame_number) {
  const int flight = flight_frames(view);
  for (const rules::Flash& flash : view.flashes()) {
    if (frame_number < flight) {
      draw_missile(frame, view, flash, flight - 1 - frame_number, flight);
    } else if (frame_number < flight + burst_frames) {
      draw_burst(frame, view, flash, frame_number > flight);
    }
  }
}

}  // namespace gloam::ui
