#include "game/ui/drawing/map.hpp"
#include "game/ui/drawing/pages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {

void draw_pack(const Pane& pane, const rules::View& view, std::string_view title,
               std::string_view keys) {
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
  frame.write_keys(2, frame.height - 1, keys, styles::quiet);
  // The list may hide the sidebar, and what to drink depends on this.
  const rules::Actor& self = view.self();
  frame.part(0, 0, frame.width - 2, frame.height)
      .write_right(frame.height - 1, fill(" Stamina {}/{}  Health {}/{} ",
                                          {self.stamina, self[rules::Attribute::stamina],
                                           self.health, self[rules::Attribute::health]}));
}

}  // namespace gloam::ui
