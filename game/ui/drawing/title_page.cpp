#include "game/ui/drawing/pages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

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

}  // namespace gloam::ui
