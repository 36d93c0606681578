#include "game/ui/input/lists.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {

void show_floors(const Pane& whole, const Session& session) {
  const rules::View view = session.view();
  std::vector<Row> rows;
  for (const Destination& each : listed_floors(session)) {
    const std::string name = floor_name(view.mode(), each.floor);
    rows.push_back({slot_letter(static_cast<int>(rows.size())),
                    rows.empty() && session.destination.is_set ? "Go on with your journey: " + name
                                                               : capitalised(name)});
  }
  const Pane pane =
      open_page(whole, session,
                {"Go to which floor?", "You are in " + floor_name(view.mode(), view.floor().id()),
                 "A letter or `Enter` sets out  `Up` `Down`  `Esc` back"},
                narrow_page);
  if (rows.empty()) {
    pane.write(0, 0, "You have been on no other floor yet.", styles::quiet);
  }
  draw_rows(pane, rows, session.interface.choice);
}

void show_finds(const Pane& whole, const Session& session) {
  const rules::View view = session.view();
  std::vector<Row> rows;
  for (const Find& find : listed_finds(session)) {
    const bool is_here = find.where.floor == view.floor().id();
    rows.push_back(
        {.text = find.name,
         .style = {.foreground = find.colour},
         .tag = is_here ? counted(steps_between(view.self().at, find.where.cell), "step") + " away"
                        : floor_name(view.mode(), find.where.floor)});
  }
  const Pane page =
      open_page(whole, session,
                {.title = "Find",
                 .hints = "Type a name or a kind  `Up` `Down`  `Enter` go there  `Esc` back"},
                narrow_page);
  const Pane pane = draw_search_line(page, "Find what? ", session);
  if (rows.empty()) {
    pane.write(0, 0, "You have seen nothing like that.", styles::quiet);
  }
  draw_rows(pane, rows, session.interface.choice);
}

}  // namespace gloam::ui::panels
