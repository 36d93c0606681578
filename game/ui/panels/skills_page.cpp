#include <algorithm>

#include "game/ui/input/skill_cursor.hpp"
#include "game/ui/panels/pages.hpp"
#include "game/ui/words/descriptions.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

using content::Skill;
using content::SkillKind;
using rules::Refusal;

/// Where the nodes of a tree go.
struct TreeGrid {
  Pane pane;
  int row_height = 2;

  int column_width() const { return pane.width / content::tree_columns; }
  int middle_of(const SkillKind& node) const {
    return node.column * column_width() + column_width() / 2;
  }
  int top_of(const SkillKind& node) const { return node.row * row_height; }
};

int nodes_owned(const rules::View& view, content::School school) {
  return static_cast<int>(std::ranges::count_if(content::all<Skill>, [&](Skill skill) {
    return about(skill).school == school && view.has_skill(skill);
  }));
}

void draw_tabs(const Pane& pane, const rules::View& view, content::School shown) {
  const int width = pane.width / content::count_of<content::School>;
  for (const content::School school : content::all<content::School>) {
    const std::string label =
        fill(school == shown ? "[{} {}]" : "{} {}",
             {capitalised(std::string(about(school).name)), nodes_owned(view, school)});
    pane.offer(content::index(school) * width, 0, width,
               repeated_key(content::index(school) - content::index(shown), protocol::key_of('>'),
                            protocol::key_of('<')));
    pane.part(content::index(school) * width, 0, width, 1)
        .write_centred(0, label,
                       {.foreground = about(school).colour,
                        .bold = school == shown,
                        .reverse = school == shown});
  }
}

/// Whether another link joins the same two columns the other way.
bool is_crossed(const SkillKind& from, const SkillKind& to) {
  return std::ranges::any_of(content::all<Skill>, [&](Skill skill) {
    const SkillKind& node = about(skill);
    return node.school == to.school && node.row == to.row && node.column == from.column &&
           std::ranges::any_of(node.needs,
                               [&](Skill need) { return about(need).column == to.column; });
  });
}

/// A link to another column leaves and arrives a little off the middle, so that it never merges
/// with a straight one.
void draw_link(const TreeGrid& grid, const SkillKind& from, const SkillKind& to, Style style) {
  const int side = to.column - from.column;
  const int start = grid.middle_of(from) + 2 * side;
  const int end = grid.middle_of(to) - 2 * side;
  const int turn = grid.top_of(from) + grid.row_height / 2;
  for (int y = grid.top_of(from) + 1; y < grid.top_of(to); ++y) {
    grid.pane.put(y < turn ? start : end, y, {'|', u'\u2502', style});
  }
  if (side == 0) {
    return;
  }
  for (int x = std::min(start, end); x <= std::max(start, end); ++x) {
    grid.pane.put(x, turn, {'-', u'\u2500', style});
  }
  if (is_crossed(from, to)) {
    grid.pane.put(std::min(start, end), turn, {'+', u'\u251c', style});
    grid.pane.put(std::max(start, end), turn, {'+', u'\u2524', style});
    return;
  }
  grid.pane.put(start, turn, {'\'', side > 0 ? u'\u2514' : u'\u2518', style});
  grid.pane.put(end, turn, {'.', side > 0 ? u'\u2510' : u'\u250c', style});
}

void draw_node(const TreeGrid& grid, const rules::View& view, const SkillKind& node,
               bool is_chosen) {
  const bool owned = view.has_skill(node.id);
  const Refusal refusal = view.why_not_learn(node.id);
  Style style = owned ? Style{.foreground = about(node.school).colour, .bold = true}
                : refusal == Refusal::none                ? style_of(Tone::good)
                : refusal == Refusal::needs_earlier_skill ? styles::faint
                                                          : styles::text;
  style.reverse = is_chosen;
  const std::string label = owned ? fill("*{}", {node.name})
                                  : fill("{}{} {}", {refusal == Refusal::none ? "+" : "", node.name,
                                                     view.cost_of(node.id)});
  const int left = std::max(grid.middle_of(node) - width_of(label) / 2, 0);
  grid.pane.write(left, grid.top_of(node), label, style);
  if (is_chosen) {
    grid.pane.show_cursor(left, grid.top_of(node));
  }
}

void offer_node(const TreeGrid& grid, const SkillKind& node, Skill chosen) {
  std::vector<protocol::Key> keys;
  for (Skill reached = chosen; reached != node.id; reached = next_in_tree(reached)) {
    keys.push_back(protocol::key_of(' '));
  }
  grid.pane.offer(node.column * grid.column_width(), grid.top_of(node), grid.column_width(),
                  keys.empty() ? std::vector{protocol::Key::enter} : keys);
}

void draw_tree(const TreeGrid& grid, const rules::View& view, const SkillKind& chosen) {
  for (const Skill skill : content::all<Skill>) {
    const SkillKind& node = about(skill);
    if (node.school == chosen.school) {
      for (const Skill need : node.needs) {
        draw_link(
            grid, about(need), node,
            view.has_skill(need) ? Style{.foreground = about(node.school).colour} : styles::faint);
      }
      draw_node(grid, view, node, skill == chosen.id);
      offer_node(grid, node, chosen.id);
    }
  }
  for (const Skill need : chosen.needs) {
    draw_link(grid, about(need), chosen, styles::title);
  }
}

Message standing_of(const rules::View& view, const SkillKind& node) {
  const Refusal refusal = view.why_not_learn(node.id);
  const std::string name = capitalised(std::string(node.name)) +
                           (view.is_lent(node.id) ? " (lent by your gear)"
                            : node.is_capstone()  ? " (a capstone, of which you can have one)"
                                                  : "");
  const int premium = view.premium_of(node.id);
  const std::string cost =
      counted(view.cost_of(node.id), "point") + (premium > 0 ? " (dear in this world)" : "");
  if (refusal == Refusal::none) {
    return {fill("{}: Enter learns it, for {}.", {name, cost}), Tone::good};
  }
  if (view.has_skill(node.id)) {
    return {fill("{}: you have it.", {name}), Tone::story};
  }
  if (refusal == Refusal::has_capstone) {
    return {fill("{}: you have chosen another capstone.", {name}), Tone::warning};
  }
  if (refusal != Refusal::needs_earlier_skill) {
    return {fill("{}: it costs {}, and you have {}.", {name, cost, view.points()}), Tone::warning};
  }
  std::string needs;
  for (const Skill need : node.needs) {
    needs += fill("{}{}", {needs.empty() ? "" : " or ", about(need).name});
  }
  return {fill("{}: it costs {}, and needs {}.", {name, cost, needs}), Tone::warning};
}

}  // namespace

void show_skills(const Pane& whole, const Session& session) {
  constexpr int roomy_height = 34;
  constexpr int most_width = 108;
  const rules::View view = session.view();
  const SkillKind& chosen = about(static_cast<Skill>(session.interface.choice));
  const content::SchoolKind& school = about(chosen.school);
  const Pane pane =
      open_page(whole, session,
                {"Skills", counted(view.points(), "point") + " to spend",
                 "Arrows move  `Tab` next tree  `Enter` learn  `Esc` back   * yours  + open"},
                most_width);
  draw_tabs(pane, view, chosen.school);
  const TreeGrid grid{pane.part(0, 2, pane.width, pane.height - 2),
                      pane.height >= roomy_height ? 4 : 2};
  draw_tree(grid, view, chosen);
  const int rule = 3 + (content::tree_rows - 1) * grid.row_height;
  draw_rule(pane, rule);
  const std::vector<Message> paragraphs{
      standing_of(view, chosen),
      {describe(chosen)},
      {std::string(chosen.description), Tone::quiet},
      {fill("Each {} node also gives {}. They make this tree cheaper, and {} dearer.",
            {school.name, describe(school.per_node), about(school.opposite).name}),
       Tone::quiet}};
  note_details(pane, paragraphs);
  draw_lines(pane.part(0, rule + 1, pane.width, pane.height - rule - 1),
             lines_of(paragraphs, pane.width));
}

}  // namespace gloam::ui::panels
