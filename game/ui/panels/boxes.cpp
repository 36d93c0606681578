#include <algorithm>

#include "game/ui/input/lists.hpp"
#include "game/ui/input/targets.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/party/party_panel.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

constexpr int box_width = 56;

/// Opens the box in the half of the map that the screen's cursor is not in.
Pane open_box_on(const Pane& map, int rows, const Frame& frame) {
  const int width = std::min(map.width, box_width);
  const int height = std::min(rows + 2, map.height);
  const bool is_low = map.screen.cursor && map.screen.cursor->row - map.top >= map.height / 2;
  return open_box(
      map.part((map.width - width) / 2, is_low ? 0 : map.height - height, width, height), frame);
}

void ask(const Pane& map, const Frame& frame, const std::vector<Message>& paragraphs) {
  const std::vector<Message> lines = lines_of(paragraphs, std::min(map.width, box_width) - 4);
  draw_lines(open_box_on(map, static_cast<int>(lines.size()), frame), lines);
}

void ask_about_branch(const Pane& map, const rules::View& view) {
  const content::FloorId chosen = exit_here(view)->to;
  std::vector<Message> paragraphs{
      {fill("These stairs: {}", {the_place(chosen.place)}), Tone::story},
      {std::string(about(chosen.place).summary)}};
  for (const content::FloorId other : floors_after(view.mode(), view.floor().id())) {
    if (other != chosen) {
      paragraphs.push_back(
          {fill("The others, which will be sealed: {}", {the_place(other.place)}), Tone::story});
      paragraphs.push_back({std::string(about(other.place).summary), Tone::quiet});
    }
  }
  ask(map,
      {.title = "The way divides", .hints = "`Enter` go down  `Tab` to the others  `Esc` stay"},
      paragraphs);
}

}  // namespace

void show_question(const Pane& map, const Session& session) {
  const rules::View view = session.view();
  const rules::Command& command = session.interface.pending;
  if (command.verb == rules::Verb::leave) {
    ask_about_branch(map, view);
    return;
  }
  const content::TerrainKind& terrain = about(view.floor().map()[command.target]);
  const bool y_asked = ascii(session.interface.guarded_key) == 'y';
  ask(map,
      {.title = fill("{} into the {}?",
                     {terrain.id == content::Terrain::chasm ? "Jump" : "Step", terrain.name}),
       .hints = y_asked ? "`Enter` yes  `Esc` no" : "`y` or `Enter` yes  `Esc` no"},
      {{std::string(terrain.description), Tone::warning}});
}

void show_orders(const Pane& map, const Session& session) {
  std::vector<Row> rows{{.letter = 'a', .text = "Fight", .note = "go for any enemy in sight"},
                        {.letter = 'b', .text = "Follow", .note = "keep close to me"},
                        {.letter = 'c', .text = "Hold", .note = "stand your ground"}};
  rows[content::index(session.view().order())].tag = "(now)";
  draw_rows(open_box_on(map, static_cast<int>(rows.size()),
                        {.title = "Orders to your allies", .hints = "A letter orders  `Esc` back"}),
            rows, session.interface.choice);
}

void show_party(const Pane& map, const Session& session) {
  std::vector<Row> rows;
  for (const PartyRow& row : party_rows(session)) {
    rows.push_back(
        {.letter = slot_letter(static_cast<int>(rows.size())), .text = row.text, .note = row.note});
  }
  draw_rows(open_box_on(map, static_cast<int>(rows.size()),
                        {.title = "Your party",
                         .hints = "`Ctrl-T` talk  `Ctrl-G` call a halt  `Esc` back"}),
            rows, session.interface.choice);
}

void show_pile(const Pane& map, const Session& session) {
  std::vector<Row> rows;
  for (const rules::ItemFace& item : pile_here(session.view())) {
    rows.push_back({slot_letter(static_cast<int>(rows.size())),
                    item_name(item),
                    {.foreground = item_colour(item)},
                    item_summary(item)});
  }
  draw_rows(
      open_box_on(map, static_cast<int>(rows.size()),
                  {.title = "Pick up what?", .hints = "A letter takes one  `,` all  `Esc` back"}),
      rows, session.interface.choice);
}

}  // namespace gloam::ui::panels
