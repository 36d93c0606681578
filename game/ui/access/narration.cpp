#include "game/ui/access/narration.hpp"

#include <algorithm>
#include <array>

#include "game/content/story/person.hpp"
#include "game/ui/drawing/screens.hpp"
#include "game/ui/panels/notices.hpp"
#include "game/ui/panels/panels.hpp"
#include "game/ui/party/party_words.hpp"
#include "game/ui/records/results.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/messages.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using Lines = std::vector<protocol::Narration::Line>;

/// These are in the order of core::directions.
constexpr std::array way_names{"west",       "east",       "north",      "south",
                               "north-west", "north-east", "south-west", "south-east"};

/// Returns text such as "3 north 2 east".
std::string bearing_of(const rules::View& view, core::Point cell) {
  const core::Point way = cell - view.self().at;
  const std::string down =
      way.y == 0 ? "" : fill("{} {}", {std::abs(way.y), way.y < 0 ? "north" : "south"});
  const std::string across =
      way.x == 0 ? "" : fill("{} {}", {std::abs(way.x), way.x < 0 ? "west" : "east"});
  return cell == view.self().at ? "here"
                                : down + (down.empty() || across.empty() ? "" : " ") + across;
}

std::string without_backticks(std::string text) {
  std::erase(text, '`');
  return text;
}

void add_news(const Session& session, Heard& heard, std::vector<std::string>& news) {
  constexpr int recalled = 3;
  const rules::Journal& journal = session.view().journal();
  const int unheard = heard.events < 0 ? recalled : journal.total() - heard.events;
  for (int age = std::min(unheard, journal.size()) - 1; age >= 0; --age) {
    news.push_back(message_for(journal.recent(age), session).text);
  }
  // A repeat is folded into the last event.
  const std::string last = journal.size() == 0 ? "" : message_for(journal.recent(0), session).text;
  if (news.empty() && last != heard.last_message) {
    news.push_back(last);
  }
  if (const std::string notice = panels::notice_text(session);
      !notice.empty() && heard.keys != session.interface.events) {
    news.push_back(without_backticks(notice));
  }
  std::erase(news, "");
  heard = {journal.total(), session.interface.events, last};
}

void add_condition(const rules::View& view, Lines& lines) {
  using content::Attribute;
  const rules::Actor& self = view.self();
  const auto of_most = [](const char* name, int value, int most) {
    return most > 0 ? fill(", {} {} of {}", {name, std::max(value, 0), most}) : "";
  };
  lines.push_back(
      {fill("{}, {} {} of {}.",
            {about(view.place()).name, view.mode() == content::Mode::arena ? "round" : "depth",
             view.depth(), view.last_depth()})});
  lines.push_back(
      {fill("Health {} of {}{}{}{}.", {self.health, self[Attribute::health],
                                       of_most("stamina", self.stamina, self[Attribute::stamina]),
                                       of_most("shield", self.shield, self[Attribute::shield]),
                                       of_most("mana", view.mana(), view.most_mana())})});
  lines.push_back(
      {fill("Lantern {}, and you are in {}.", {view.lantern_radius() > 0 ? "open"
                                               : view.is_veiled()        ? "veiled"
                                                                         : "out",
                                               view.stands_in_light() ? "light" : "the dark"})});
  lines.push_back(
      {fill("Oil for {} turns. Dread {} of {}.", {view.oil(), view.dread(), rules::most_dread}),
       fill("oil {} {}", {view.oil() / 50, view.dread() / 25})});
  const int food = std::max(view.food_turns(), 0) / 100 * 100;
  lines.push_back({fill(
      "Food for {} turns, {} of water, {} gold, {}.",
      {food, counted(view.water(), "sip"), view.gold(), counted(view.points(), "skill point")})});
  for (const content::Status status : content::all<content::Status>) {
    if (self.has(status)) {
      lines.push_back(
          {fill("Status: {}, for {}.",
                {about(status).name, counted(self.status_turns[content::index(status)], "turn")}),
           std::string(about(status).name)});
    }
  }
}

void add_creatures(const rules::View& view, Lines& lines) {
  bool has_enemy = false;
  for (const rules::Sighting& monster : view.sightings()) {
    has_enemy = has_enemy || !monster.is_ally;
    const std::string text =
        fill("{}: {}, {}{}, {}%, {}.",
             {monster.is_ally ? "Ally" : "Enemy", monster_name(monster.kind, monster.rank),
              state_of(monster), view.outruns_player(monster) ? ", fast" : "", monster.vitality,
              bearing_of(view, monster.at)});
    lines.push_back(
        {text, monster.is_ally ? fill("ally {}", {static_cast<int>(monster.handle)}) : text});
  }
  if (!has_enemy) {
    lines.push_back({"No enemy is in view."});
  }
  view.sensed().for_each([&](core::Point cell) {
    lines.push_back({fill("Sensed: a creature, {}.", {bearing_of(view, cell)}), "sensed"});
  });
}

void add_party(const Session& session, Lines& lines) {
  const rules::View view = session.view();
  for (const rules::Companion& companion : view.companions()) {
    const std::string text = fill("Companion: {}, {}, health {} of {}",
                                  {session.names[companion.seat], state_of(session, companion).text,
                                   companion.health, companion.most_health});
    lines.push_back(
        {text + (companion.is_here ? ", " + bearing_of(view, companion.at) : "") + ".", text});
    if (const Destination& mark = session.member(companion.seat).teamwork.mark;
        mark.is_set && mark.floor == view.floor().id()) {
      lines.push_back(
          {fill("Marked by {}: {}.", {session.names[companion.seat], bearing_of(view, mark.cell)}),
           fill("mark {} {}", {mark.cell.x, mark.cell.y})});
    }
  }
  if (const std::string prompt = party_prompt(session); !prompt.empty()) {
    lines.push_back({without_backticks(prompt)});
  }
}

// A thing is named as it is found, and again only when it is a step away.
void add_things(const rules::View& view, Lines& lines) {
  using content::Terrain;
  const auto add = [&](const char* kind, const std::string& name, core::Point cell) {
    lines.push_back(
        {fill("{}: {}, {}.", {kind, name, bearing_of(view, cell)}),
         fill("{} {} {} {}",
              {name, cell.x, cell.y,
               steps_between(cell, view.self().at) <= 1 ? bearing_of(view, cell) : ""})});
  };
  const rules::FloorView floor = view.floor();
  for (const rules::ExitView& exit : floor.exits()) {
    add("Exit",
        fill("{} to {}", {about(floor.map()[exit.at]).name, floor_name(view.mode(), exit.to)}),
        exit.at);
  }
  for (const rules::LootView& loot : floor.loot()) {
    add("Item", an_item(loot.item), loot.at);
  }
  view.known().for_each([&](core::Point cell) {
    constexpr std::array features{Terrain::shut_door,  Terrain::brazier, Terrain::cold_brazier,
                                  Terrain::altar,      Terrain::gong,    Terrain::spring,
                                  Terrain::cold_beacon};
    const Terrain terrain = floor.map()[cell];
    if (const rules::Resident* resident =
            terrain == Terrain::resident ? floor.resident_at(cell) : nullptr) {
      add("Person", std::string(about(resident->person).name), cell);
    } else if (is_trap(terrain)) {
      add("Trap", std::string(about(terrain).name), cell);
    } else if (view.visible().contains(cell) && std::ranges::count(features, terrain) > 0) {
      add("Near", std::string(about(terrain).name), cell);
    }
  });
}

void add_ways(const rules::View& view, Lines& lines) {
  const core::Point here = view.self().at;
  const core::CellSet marked = view.marked() | view.collapsed();
  const core::CellSet hazards = view.hazards();
  std::string open;
  for (std::size_t index = 0; index < way_names.size(); ++index) {
    const core::Point cell = here + core::directions[index];
    const auto terrain = view.terrain(cell);
    if (terrain && (marked.contains(cell) || hazards.contains(cell))) {
      lines.push_back({fill(
          "Danger: {} to the {}.",
          {marked.contains(cell) ? "a marked cell" : about(*terrain).name, way_names[index]})});
    } else if (terrain &&
               (about(*terrain).is_passable() || terrain == content::Terrain::shut_door)) {
      add_to_list(open, way_names[index]);
    }
  }
  lines.push_back({fill("Open ways: {}.", {open.empty() ? "none" : open})});
  if (marked.contains(here)) {
    lines.push_back({"Danger: something is about to land where you stand. Move!",
                     fill("marked {}", {view.turns()})});
  }
}

std::string keys_line(const Session& session) {
  const auto key = [&](Action action) { return session.options.bindings.key_name(action); };
  return fill(
      "Keys: {} explores, {} fights, {} goes down, ? is help, and Ctrl-R says everything again. "
      "After {}, Tab goes through creatures, * items, > exits and _ people, and Enter travels "
      "there.",
      {key(Action::explore), key(Action::fight), key(Action::go_down), key(Action::map)});
}

void add_keys(const Session& session, Lines& lines) {
  for (const Action action : content::all<Action>) {
    if (action != Action::none && (action < Action::run_west || action >= Action::run)) {
      lines.push_back(
          {fill("{}: {}.", {about(action).label, session.options.bindings.key_name(action)})});
    }
  }
  lines.push_back({"Ctrl-R says everything again. Press ? for the lessons, or Escape to go back."});
}

void add_skills(const Session& session, Lines& lines) {
  const rules::View view = session.view();
  const content::School school =
      about(static_cast<content::Skill>(session.interface.choice)).school;
  lines.push_back(
      {"Skills. Space goes to the next skill, Tab to the next tree, and Enter learns."});
  lines.push_back({fill("The {} tree. {}", {about(school).name, about(school).description})});
  for (const content::Skill skill : content::all<content::Skill>) {
    if (about(skill).school == school && view.why_not_learn(skill) == rules::Refusal::none) {
      lines.push_back({fill("You can learn {}, for {}.",
                            {about(skill).name, counted(view.cost_of(skill), "point")})});
    }
  }
  protocol::Screen screen({80, 60});
  Controls controls;
  Viewport viewport;
  draw_session(session, screen, viewport, {}, &controls);
  lines.push_back({controls.details});
}

/// Reads the open panel, or the prompt, from a screen with nothing else on it.
void add_panel(const Session& session, Lines& lines) {
  protocol::Screen screen({80, 60});
  const Pane whole{screen, 0, 0, screen.size().columns, screen.size().rows};
  if (covers_screen(session.interface.panel) || !session.has_begun()) {
    Viewport viewport;
    draw_session(session, screen, viewport, {});
  } else {
    draw_panel(whole.part(0, 0, whole.width, whole.height - 1), session);
    draw_prompt(whole.part(0, whole.height - 1, whole.width, 1), session);
  }
  std::ranges::move(protocol::lines_on(screen), std::back_inserter(lines));
}

}  // namespace

protocol::Narration narrate(const Session& session, Heard& heard) {
  protocol::Narration narration;
  Lines& lines = narration.lines;
  const rules::View view = session.view();
  if (!session.has_begun()) {
    add_panel(session, lines);
    lines.push_back({fill("People: {}.", {about(session.interface.newcomer.people).name})});
    return narration;
  }
  add_news(session, heard, narration.news);
  if (session.world.is_over()) {
    const rules::Outcome outcome = session.world.fate().outcome;
    lines.push_back(
        {fill("{} {}. Score {}, in {}. Press Enter.",
              {outcome == rules::Outcome::won    ? "You have won!"
               : outcome == rules::Outcome::died ? "You have died."
                                                 : "The game is over.",
               capitalised(cause_of_end(session)), view.score(), counted(view.turns(), "turn")})});
    return narration;
  }
  // These stand while a panel is open too, so that closing it does not say them all again.
  add_condition(view, lines);
  add_things(view, lines);
  add_ways(view, lines);
  add_creatures(view, lines);
  add_party(session, lines);
  lines.push_back({keys_line(session)});
  if (const std::vector<Message> paragraphs = panel_paragraphs(session); !paragraphs.empty()) {
    std::string text = fill("Cursor {}:", {bearing_of(view, session.interface.cursor)});
    for (const Message& paragraph : paragraphs) {
      text += ' ' + paragraph.text;
    }
    lines.push_back({text});
  }
  if (session.interface.panel == Panel::map) {
    lines.push_back({"You are on the map."});
  } else if (session.interface.panel == Panel::help_keys) {
    add_keys(session, lines);
  } else if (session.interface.panel == Panel::skills) {
    add_skills(session, lines);
  } else {
    add_panel(session, lines);
  }
  // A page may show the news too.
  std::erase_if(narration.news, [&](const std::string& news) {
    return std::ranges::count(lines, news, &protocol::Narration::Line::text) > 0;
  });
  return narration;
}

}  // namespace gloam::ui
