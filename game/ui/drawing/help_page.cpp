#include "game/ui/drawing/pages.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

struct HelpPage {
  std::string_view title;
  std::string_view text;
};

// A line that starts with '=' is a heading.
constexpr std::array<HelpPage, help_pages> help_text{{
    {"Help: keys", R"(
=Find the stairs down. Take the ember from its Keeper on the fifth floor.

  `y` `k` `u`    `7` `8` `9`     Move, attack or open by stepping that way.
  `h` @ `l`    `4` @ `6`     Arrows work too, with Home, End, PgUp and PgDn.
  `b` `j` `n`    `1` `2` `3`     With Shift, or after `/`, you run.

  `o`    explore until something happens    `i`  use or wear an item
  `Tab`  hit weakest in reach, or approach  `g`  pick up what you left
  `x`    examine: odds both ways; travel    `d`  drop an item
  `v`    veil or open your lantern          `c`  shut a door
  `.`    wait one turn                      `5`  rest until restored
  `<` `>`  take stairs, or walk to them

  `Ctrl-P`  message history                 `S`  leave, keeping the game
  `Ctrl-R`  repaint the screen              `Q`  give up for good
  `Esc`     cancel                          `?`  this help
  `Ctrl-T`  chat with watchers, on a server
  `Ctrl-C`  leave from any screen, keeping the game

=A good start: o to explore, Tab to fight, 5 to rest, > to go down.)"},
    {"Help: staying alive", R"(
=Harm lands on three layers
  Shield   comes from charms and potions. It refills while your lantern
           shines, even in a fight.
  Stamina  returns when nothing is hunting you. Below 80%, part of each
           blow leaks past it, and more as it falls. Rest between fights.
  Health   returns only by potions, and in part at each new depth.

=Light is a choice
  An open lantern shows more, and you are noticed from further off.
  Veiled and out of other light, you are noticed only from two steps.
  A blow at a monster that is asleep or unaware always hits, for double
  damage. Any other blow at an unlit monster is 15 points less sure.

=Death is final, but never a secret
  Examine a monster with `x` for its habits and the odds both ways.
  `Tab` hits the weakest enemy in reach, or steps towards the nearest.
  Fight packs in a doorway. Try unknown potions and scrolls: none harms.
  Each new depth makes you stronger. Killing does not.)"},
    {"Help: the map and the score", R"(
=The map
  `@`  you            `#`  wall           `)`  weapon      `!`  potion
  `<`  stairs up      `+`  shut door      `[`  armour      `?`  scroll
  `>`  stairs down    `'`  open door      `"`  charm       `$`  gold
  `^`  brazier        `_`  cold brazier   `;`  glowcaps    `*`  the ember
  `X`  a crushing blow is about to land here

  Letters are monsters, shown in reverse until they notice you.
  Floor is drawn by its light, and fades where you only remember it.

=The score
  500 for each depth below the first
  5 for each level of each monster slain, and 1 for each piece of gold
  5,000 for the ember, and then 1 for each turn under 4,000

  Nothing comes back once slain or taken, so nothing is gained by waiting.)"},
}};

}  // namespace

void draw_help(const Pane& pane, int page) {
  const Pane inside = pane.framed(help_text[page].title);
  std::string_view rest = help_text[page].text;
  for (int y = 0; !rest.empty(); ++y) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.starts_with('=')) {
      inside.write(0, y, line.substr(1), style_of(Tone::story));
    } else {
      inside.write_keys(0, y, line);
    }
  }
  pane.write_keys(2, pane.height - 1,
                  fill(" Page {} of {}  `Space` next  `Esc` back ", {page + 1, help_pages}),
                  styles::quiet);
}

}  // namespace gloam::ui
