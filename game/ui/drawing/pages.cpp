#include "game/ui/drawing/pages.hpp"

#include "game/ui/drawing/map.hpp"
#include "game/ui/words/names.hpp"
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
  `Tab`  fight the nearest enemy            `g`  pick up what you left
  `x`    examine: odds both ways; travel    `d`  drop an item
  `v`    veil or open your lantern          `c`  shut a door
  `.`    wait one turn                      `5`  rest until restored
  `<` `>`  take stairs, or walk to them

  `Ctrl-P`  message history                 `S`  leave, keeping the game
  `Ctrl-R`  repaint the screen              `Q`  give up for good
  `Esc`     cancel                          `?`  this help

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
  Floor is drawn by its light, and is blank where you only remember it.

=The score
  500 for each depth below the first
  5 for each level of each monster slain, and 1 for each piece of gold
  5,000 for the ember, and then 1 for each turn under 4,000

  Nothing comes back once slain or taken, so nothing is gained by waiting.)"},
}};

constexpr std::array<std::string_view, 5> title_letters{" ####  #      ###    ###   #   #",  //
                                                        "#      #     #   #  #   #  ## ##",  //
                                                        "#  ##  #     # * #  #####  # # #",  //
                                                        "#   #  #     #   #  #   #  #   #",  //
                                                        " ###   #####  ###   #   #  #   #"};

void draw_title_letters(const Pane& pane) {
  constexpr std::array<protocol::Colour, 5> dusk{229, 222, 215, 173, 97};
  for (int y = 0; y < pane.height; ++y) {
    for (int x = 0; x < pane.width; ++x) {
      const char mark = title_letters[y][x / 2];
      if (mark == '#') {
        pane.put(x, y, {'#', u'\u2588', {.foreground = dusk[y]}});
      } else if (mark == '*') {
        pane.put(x, y, {'*', u'\u2592', {.foreground = 202}});
      }
    }
  }
}

void draw_background(const Pane& pane, const content::BackgroundKind& background, bool chosen) {
  const int index = content::index(background.id);
  pane.write(0, 0, chosen ? ">" : " ", styles::title);
  pane.write(2, 0, std::string(1, slot_letter(index)), styles::key);
  pane.write(5, 0, background.name, chosen ? styles::title : styles::text);
  const int end = pane.write(18, 0, background.how_it_plays);
  if (index == 0) {
    pane.write(end, 0, " (recommended)", style_of(Tone::good));
  }
  std::string kit;
  for (const content::Item item : background.kit) {
    add_to_list(kit, item_name({.category = about(item).category,
                                .known = true,
                                .identity = static_cast<std::uint8_t>(item)}));
  }
  pane.write(18, 1, kit, styles::quiet);
}

}  // namespace

void draw_title(const Pane& pane, int chosen_background) {
  const int letters_width = 2 * width_of(title_letters[0]);
  draw_title_letters(pane.part((pane.width - letters_width) / 2, 1, letters_width, 5));
  const Style lore = style_of(Tone::story);
  pane.write_centred(7, "The beacon of Lastlight has gone out, and the dusk is deepening.", lore);
  pane.write_centred(8, "Its ember lies five floors down. You have one lantern, and one life.",
                     lore);
  pane.write_centred(10, "Who goes down?", styles::title);
  for (int index = 0; index < content::count_of<content::Background>; ++index) {
    draw_background(pane.part(3, 12 + 3 * index, pane.width - 3, 2),
                    about(static_cast<content::Background>(index)), index == chosen_background);
  }
}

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

void draw_pack(const Pane& pane, const rules::View& view, std::string_view title) {
  constexpr int notes_column = 31;
  int items = 0;
  int gear = 0;
  for (int slot = 0; slot < rules::pack_size; ++slot) {
    items += view.pack(slot).count > 0 ? 1 : 0;
    gear += view.pack(slot).count > 0 && is_gear(view.pack(slot).face.category) ? 1 : 0;
  }
  // Gear gets a second line for its description while the standard screen has room for it.
  const bool roomy = items + gear + 2 <= pane.height;
  const Pane frame = pane.part(0, 0, pane.width, items + (roomy ? gear : 0) + 2);
  const Pane inside = frame.framed(title);
  int y = 0;
  for (int category = 0; category < content::count_of<content::Category>; ++category) {
    for (int slot = 0; slot < rules::pack_size; ++slot) {
      const rules::KnownItem item = view.pack(slot);
      if (item.count == 0 || content::index(item.face.category) != category) {
        continue;
      }
      inside.write(0, y, std::string(1, slot_letter(slot)), styles::key);
      inside.put(2, y, item_cell(item.face));
      const int end = inside.write(4, y, item_name(item.face, item.count));
      inside.write(end, y, item.worn ? " (worn)" : "", style_of(Tone::good));
      const std::string numbers = item_numbers(item.face);
      if (!numbers.empty()) {
        inside.write(notes_column + 1, y++, numbers);
      }
      if (numbers.empty() || (roomy && is_gear(item.face.category))) {
        inside.write(notes_column + 1, y++, item_description(item.face), styles::quiet);
      }
    }
  }
  frame.write_keys(2, frame.height - 1, " Press its letter  `Esc` back ", styles::quiet);
}

}  // namespace gloam::ui
