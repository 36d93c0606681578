#include "game/ui/drawing/sidebar.hpp"

#include <algorithm>

#include "game/ui/drawing/bar.hpp"
#include "game/ui/drawing/figures.hpp"
#include "game/ui/drawing/minimap.hpp"
#include "game/ui/drawing/roster.hpp"
#include "game/ui/party/party_words.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using content::Attribute;
using content::Status;
using protocol::Colour;

/// In a shorter sidebar, the minimap would come and go with every status.
constexpr int least_minimap_sidebar = 23;

/// Hands out a pane's rows from the top.
class Rows {
 public:
  explicit Rows(const Pane& pane) : pane_(pane) {}

  Pane next() {
    const int y = used_++;
    return pane_.part(0, y, pane_.width, y < pane_.height ? 1 : 0);
  }
  Pane rest() const { return pane_.part(0, used_, pane_.width, std::max(pane_.height - used_, 0)); }
  void skip(int rows) { used_ += rows; }
  bool is_tall() const { return pane_.height >= 30; }
  /// Leaves a blank row between groups, if there is room.
  void gap() { skip(is_tall() ? 1 : 0); }

 private:
  Pane pane_;
  int used_ = 0;
};

void draw_identity(Rows& rows, const rules::View& view, std::string_view player) {
  const Pane who = rows.next();
  who.write(0, 0, player, styles::title);
  const std::string_view background = about(view.background()).name;
  const std::string in_full = fill("{} {}", {about(view.people()).name, background});
  if (const int room = who.width - width_of(player); width_of(background) < room) {
    who.write_right(0, width_of(in_full) < room ? in_full : background, styles::quiet);
  }
  const Pane where = rows.next();
  where.write(0, 0, about(view.place()).name,
              {.foreground = look_of(view.place()).light, .bold = true});
  where.write_right(0, fill("${}", {view.gold()}), {.foreground = 220});
  const Pane when = rows.next();
  when.write(0, 0,
             fill("{} {}/{}", {view.mode() == content::Mode::arena ? "Round" : "Depth",
                               view.depth(), view.last_depth()}));
  when.write_right(0, fill("Turn {}", {view.turns()}));
  if (rows.is_tall()) {
    rows.next().write(0, 0, fill("Score {}", {view.score()}), styles::quiet);
  }
}

void draw_layer(const Pane& row, const char* name, int value, int most, Colour colour) {
  constexpr int label_width = 8;
  constexpr int figures_width = 8;
  row.write(0, 0, name, styles::quiet);
  draw_bar(row.part(label_width, 0, row.width - label_width - figures_width, row.height), value,
           most, colour);
  row.write_right(0, fill("{}/{}", {std::max(value, 0), most}),
                  most > 0 || value > 0 ? styles::text : styles::faint);
}

/// Returns the colour of the first of these statuses that the player has, or else `usual`.
Colour tinted(const rules::Actor& self, std::initializer_list<Status> statuses, Colour usual) {
  for (const Status status : statuses) {
    if (self.has(status)) {
      return about(status).colour;
    }
  }
  return usual;
}

void draw_layers(Rows& rows, const rules::View& view) {
  const rules::Actor& self = view.self();
  const int most_health = self[Attribute::health];
  const Colour health = 3 * self.health < most_health       ? 196
                        : 3 * self.health < 2 * most_health ? 214
                                                            : 77;
  draw_layer(rows.next(), "Shield", self.shield, self[Attribute::shield],
             tinted(self, {Status::frozen, Status::stony}, 117));
  draw_layer(rows.next(), "Stamina", self.stamina, self[Attribute::stamina],
             tinted(self,
                    {Status::burning, Status::poisoned, Status::bleeding, Status::chilled,
                     Status::mending},
                    179));
  draw_layer(rows.next(), "Health", self.health, most_health,
             tinted(self, {Status::starving}, health));
  draw_layer(rows.next(), "Mana", view.mana(), view.most_mana(),
             tinted(self, {Status::silenced, Status::confused}, 141));
}

void draw_lantern(const Pane& row, const rules::View& view) {
  const bool shines = view.lantern_radius() > 0;
  const char* state = shines                            ? "open"
                      : view.self().has(Status::doused) ? "out"
                      : view.is_veiled()                ? "veiled"
                                                        : "none";
  constexpr Style warm{.foreground = 222};
  constexpr Style cool{.foreground = 111};
  row.write(row.write(0, 0, "Lantern ", styles::quiet), 0, state, shines ? warm : cool);
  const bool lit = view.stands_in_light();
  row.write_right(0, lit ? "in light" : "in dark", lit ? warm : cool);
}

// Both are rounded, so that the row does not change with every step.
void draw_oil_and_dread(const Pane& row, const rules::View& view) {
  constexpr int short_of_oil = 100;
  constexpr int pips = 5;
  const int oil = view.oil();
  row.write(row.write(0, 0, "Oil ", styles::quiet), 0,
            std::to_string(oil < 10 ? oil : oil / 10 * 10),
            oil < short_of_oil ? styles::alarm : styles::text);
  const bool is_high = view.dread() >= rules::warning_dread;
  row.write(row.width - pips - 6, 0, "Dread", is_high ? styles::alarm : styles::quiet);
  for (int pip = 0; pip < pips; ++pip) {
    const bool is_filled = view.dread() > pip * rules::most_dread / pips + 5;
    row.put(row.width - pips + pip, 0,
            is_filled ? protocol::Cell{'x', u'\u25c6', {.foreground = Colour(is_high ? 196 : 141)}}
                      : protocol::Cell{'-', u'\u00b7', styles::faint});
  }
}

void draw_supplies(const Pane& row, const rules::View& view) {
  constexpr int short_of_food = 300;
  // Food is rounded to hundreds, so that the figure does not change with every step.
  const int food = std::max(view.food_turns(), 0);
  row.write(row.write(0, 0, "Food ", styles::quiet), 0,
            std::to_string(food < 100 ? food : food / 100 * 100),
            food < short_of_food ? styles::alarm : styles::text);
  const int flask = row.width - rules::full_flask;
  row.write(flask - 6, 0, "Water", view.water() > 0 ? styles::quiet : styles::alarm);
  for (int sip = 0; sip < rules::full_flask; ++sip) {
    row.put(flask + sip, 0,
            sip < view.water() ? protocol::Cell{'o', u'●', {.foreground = 75}}
                               : protocol::Cell{'-', u'·', styles::faint});
  }
}

void draw_points(Rows& rows, const Session& session) {
  const rules::View view = session.view();
  if (view.points() == 0) {
    return;
  }
  const bool can_spend = std::ranges::any_of(
      content::all<content::Skill>,
      [&](content::Skill skill) { return view.why_not_learn(skill) == rules::Refusal::none; });
  if (can_spend) {
    rows.next().write_keys(
        0, 0,
        fill("{} to spend: `{}`",
             {counted(view.points(), "point"), session.options.bindings.key_name(Action::skills)}),
        style_of(Tone::good));
  } else {
    rows.next().write(0, 0, counted(view.points(), "skill point"), styles::quiet);
  }
}

void draw_companion(const Pane& row, const Session& session, const rules::Companion& companion) {
  constexpr int state_width = 10;
  constexpr int bar_width = 4;
  const int bar_left = row.width - state_width - bar_width;
  row.put(0, 0, companion_cell(companion));
  row.write(2, 0, session.names[companion.seat].substr(0, bar_left - 3));
  draw_bar(row.part(bar_left, 0, bar_width, row.height), companion.health, companion.most_health,
           2 * companion.health < companion.most_health ? 196 : 77);
  const Message state = state_of(session, companion);
  row.write_right(0, state.text, style_of(state.tone));
}

struct Badge {
  std::string text;
  Colour colour;
};

std::vector<Badge> badges_of(const rules::View& view) {
  constexpr int demon_warning = 100;
  const rules::Actor& self = view.self();
  std::vector<Badge> badges;
  if (view.marked().contains(self.at) || view.collapsed().contains(self.at)) {
    badges.push_back({"MOVE!", 196});
  }
  if (view.has_ember()) {
    badges.push_back({"EMBER", 208});
  }
  if (view.bears_companions_lantern()) {
    badges.push_back({"lantern: find a brazier", 159});
  }
  if (view.carries_lost_lantern()) {
    badges.push_back({"bearing a lantern home", 159});
  }
  for (const Status status : content::all<Status>) {
    if (self.has(status)) {
      const bool lasts = status == Status::starving || status == Status::parched;
      badges.push_back(
          {lasts ? std::string(about(status).name)
                 : fill("{} {}", {about(status).name, self.status_turns[content::index(status)]}),
           about(status).colour});
    }
  }
  if (view.demon().strength > 0) {
    badges.push_back(
        {name_of(view.demon()) + (view.demon_patience() < demon_warning ? " hungers" : ""),
         shape_of(view.demon()).colour});
  }
  if (view.order() != rules::Order::fight) {
    badges.push_back({view.order() == rules::Order::hold ? "allies hold" : "allies follow", 114});
  }
  return badges;
}

void draw_badges(Rows& rows, const rules::View& view) {
  const Pane pane = rows.rest();
  core::Point next;
  for (const Badge& badge : badges_of(view)) {
    if (next.x > 0 && next.x + width_of(badge.text) > pane.width) {
      next = {0, next.y + 1};
    }
    next.x = pane.write(next.x, next.y, badge.text, {.foreground = badge.colour, .bold = true}) + 1;
  }
  rows.skip(next.y + (next.x > 0 ? 1 : 0));
}

/// The gear is drawn from the bottom up, so that it keeps its place as monsters come and go.
void draw_gear(const Pane& pane, const rules::View& view) {
  core::FixedList<int, rules::pack_size> worn;
  for (int slot = 0; slot < rules::pack_size && worn.size() < pane.height; ++slot) {
    if (view.holds(slot) && view.pack(slot).stack.worn) {
      worn.push_back(slot);
    }
  }
  int y = pane.height - worn.size();
  for (const int slot : worn) {
    const rules::ItemFace item = view.pack(slot);
    pane.put(0, y, {about(item.category).symbol, 0, styles::faint});
    pane.write(2, y++, item_name(item), styles::quiet);
  }
}

}  // namespace

void draw_sidebar(const Pane& pane, const Session& session, const MapFrame& frame) {
  const rules::View view = session.view();
  Rows rows(pane);
  draw_identity(rows, view, session.name());
  rows.gap();
  draw_layers(rows, view);
  rows.gap();
  draw_lantern(rows.next(), view);
  draw_oil_and_dread(rows.next(), view);
  draw_supplies(rows.next(), view);
  for (const rules::Companion& companion : view.companions()) {
    draw_companion(rows.next(), session, companion);
  }
  draw_points(rows, session);
  draw_badges(rows, view);
  rows.skip(rows.rest().height > 2 * view.monsters_in_view() ? 1 : 0);
  // Creatures come first, and the minimap has what they leave.
  const Pane rest = rows.rest();
  const bool has_minimap = pane.height >= least_minimap_sidebar &&
                           rest.height > minimap_height + view.monsters_in_view();
  const Pane above =
      rest.part(0, 0, rest.width, rest.height - (has_minimap ? minimap_height + 1 : 0));
  const int taken = draw_roster(above, view) + 1;
  if (has_minimap) {
    draw_minimap(rest.part(0, rest.height - minimap_height, rest.width, minimap_height), view,
                 frame);
  }
  if (rows.is_tall()) {
    draw_gear(above.part(0, taken, above.width, std::max(above.height - taken, 0)), view);
  }
}

}  // namespace gloam::ui
