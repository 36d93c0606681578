#include "game/ui/panels/panels.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

template <typename Kind>
void draw_choice(const Pane& line, char letter, const Kind& kind, bool is_chosen) {
  constexpr int summary_column = 19;
  line.write(0, 0, is_chosen ? ">" : " ", styles::title);
  line.write(2, 0, std::string(1, letter), styles::key);
  line.write(5, 0, kind.name, is_chosen ? styles::title : styles::text);
  const int end =
      line.write(summary_column, 0, kind.how_it_plays, is_chosen ? styles::text : styles::quiet);
  if (content::index(kind.id) == 0) {
    const std::string_view mark = " (recommended)";
    line.write(end, 0, end + width_of(mark) <= line.width ? mark : " (best)", style_of(Tone::good));
  }
}

}  // namespace

void draw_choices(const Pane& pane, const Session& session) {
  const CharacterChoice& chosen = session.interface.newcomer;
  int y = 1;
  for (const content::Background background : content::all<content::Background>) {
    pane.offer(0, y, pane.width, {protocol::key_of(slot_letter(content::index(background)))});
    if (background == chosen.background) {
      pane.show_cursor(1, y);
    }
    draw_choice(pane.part(1, y++, pane.width - 1, 1), slot_letter(content::index(background)),
                about(background), background == chosen.background);
  }
  ++y;
  pane.write_centred(y++, "Of which people?", styles::title);
  for (const content::People people : content::all<content::People>) {
    pane.offer(0, y, pane.width,
               repeated_key(content::index(people) - content::index(chosen.people),
                            protocol::Key::right, protocol::Key::left));
    draw_choice(pane.part(1, y++, pane.width - 1, 1), ' ', about(people), people == chosen.people);
  }
}

}  // namespace gloam::ui
