#include "game/ui/drawing/title_page.hpp"

#include "game/ui/panels/panels.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

// Two rows of this make one of the screen. '#' is lettering, '*' flame, 'o' a lit window, '=' the
// town, '^' its beacon and '.' a star.
constexpr auto title_picture = std::to_array<std::string_view>({
    "   .                                    ###                         .    ^   ^  ",
    "           .                           #   #                             ^^^^^  ",
    "                    #####   ##        #######     ###    ##     ##        ^^^   ",
    "        =          ##   ##  ##       ##     ##   ## ##   ###   ###     .  ===   ",
    "  =    ===         ##       ##       ##  *  ##  ##   ##  #### ####        ===   ",
    " ===   ===   =     ##       ##       ##  *  ##  ##   ##  ## ### ##        ===   ",
    "===== ===== ===    ##  ###  ##       ## *** ##  #######  ##  #  ##   =    ===   ",
    "===== ==o== ====   ##   ##  ##       ## *** ##  ##   ##  ##     ##  ===  =====  ",
    "=o=========== ==   ##   ##  ##       ##     ##  ##   ##  ##     ## ===== ===== =",
    "===========o=====   #####   #######   #######   ##   ##  ##     ## ==o==========",
    "==================                                                ==============",
    "================================================================================",
});

constexpr int picture_height = title_picture.size() / 2;

protocol::Colour paint_of(char mark, int row) {
  constexpr std::array<protocol::Colour, picture_height> sunset{230, 229, 222, 215, 173, 131};
  switch (mark) {
    case '#':
      return sunset[row];
    case '*':
      return row < 3 ? 220 : 202;
    case 'o':
      return 222;
    case '^':
      return 103;
    case '=':
      return 60;
    default:
      return 0;
  }
}

protocol::Cell picture_cell(int x, int y) {
  const char above = title_picture[2 * y][x];
  const char below = title_picture[2 * y + 1][x];
  if (above == '.' || below == '.') {
    return {'.', u'·', {.foreground = 146}};
  }
  const protocol::Colour upper = paint_of(above, y);
  const protocol::Colour lower = paint_of(below, y);
  if (upper == lower) {
    return upper == 0 ? protocol::Cell{}
                      : protocol::Cell{above == '=' ? ':' : above, u'█', {.foreground = upper}};
  }
  return lower == 0 ? protocol::Cell{'"', u'▀', {.foreground = upper}}
                    : protocol::Cell{below == '#'   ? 'm'
                                     : below == 'o' ? 'o'
                                                    : '.',
                                     u'▄',
                                     {.foreground = lower, .background = upper}};
}

}  // namespace

void draw_title(const Pane& pane, const Session& session) {
  for (int y = 0; y < picture_height; ++y) {
    for (int x = 0; x < width_of(title_picture[0]); ++x) {
      pane.put(x, y, picture_cell(x, y));
    }
  }
  const Style lore = style_of(Tone::story);
  pane.write_centred(picture_height + 1,
                     "The beacon of Lastlight has gone out, and the dusk is deepening.", lore);
  pane.write_centred(picture_height + 2, about(session.world.mode).goal, lore);
  const int choices_top = pane.height - choices_height - 1;
  std::string companions;
  session.world.companions().for_each(
      [&](int seat) { add_to_list(companions, session.names[seat]); });
  pane.write_centred(
      choices_top,
      session.has_names ? fill("Who goes down with {}?", {companions}) : "Who goes down?",
      styles::title);
  draw_choices(pane.part(0, choices_top, pane.width, choices_height), session);
  draw_prompt(pane.part(0, pane.height - 1, pane.width, 1), session);
}

}  // namespace gloam::ui
