#include "game/ui/input/panel_keys.hpp"

#include <algorithm>

#include "game/rules/turns/play.hpp"
#include "game/ui/automation/journeys.hpp"
#include "game/ui/input/directions.hpp"

namespace gloam::ui {
namespace {

using protocol::Key;

void close_panel(Session& session) {
  session.interface.panel = session.has_begun() ? Panel::map : Panel::choosing;
  session.typed.clear();
}

void choose_background(Session& session, Key key) {
  constexpr int backgrounds = content::count_of<content::Background>;
  int& choice = session.interface.choice;
  const int lettered = ascii(key) - 'a';
  const bool is_lettered = lettered >= 0 && lettered < backgrounds;
  if (is_lettered || key == Key::enter) {
    choice = is_lettered ? lettered : choice;
    rules::begin(session.world, static_cast<content::Background>(choice));
    close_panel(session);
  } else if (const auto heading = heading_of(key)) {
    choice = (choice + backgrounds + heading->direction.y) % backgrounds;
  } else if (ascii(key) == 'S') {
    session.leaving = true;
  } else if (ascii(key) == 'Q') {
    session.interface.panel = Panel::giving_up;
  }
}

void choose_item(Session& session, Key key, rules::Verb verb) {
  const int slot = ascii(key) - 'a';
  if (slot >= 0 && slot < rules::pack_size && session.view().pack(slot).count > 0) {
    close_panel(session);
    session.act({.verb = verb, .slot = slot});
  } else if (key == Key::enter || ascii(key) == ' ') {
    close_panel(session);
  }
}

void move_cursor(Session& session, Key key) {
  constexpr int leap = 6;
  core::Point& cursor = session.interface.cursor;
  if (const auto heading = heading_of(key)) {
    const core::Point next = cursor + heading->direction * (heading->far ? leap : 1);
    cursor = {std::clamp(next.x, 0, core::grid_width - 1),
              std::clamp(next.y, 0, core::grid_height - 1)};
  } else if (key == Key::tab || ascii(key) == '+') {
    const auto monsters = session.view().sightings();
    const auto* here = std::ranges::find(monsters, cursor, &rules::Sighting::at);
    if (!monsters.empty()) {
      cursor = (monsters.end() - here > 1 ? here + 1 : monsters.begin())->at;
    }
  } else if (key == Key::enter) {
    close_panel(session);
    travel(session, cursor);
  } else if (ascii(key) == 'x') {
    close_panel(session);
  }
}

void turn_page(Session& session, Key key) {
  const auto heading = heading_of(key);
  const bool back =
      heading && (heading->direction.y < 0 || heading->direction == core::Point{-1, 0});
  int& page = session.interface.choice;
  page = std::max(page + (back ? -1 : 1), 0);
  if (page == help_pages) {
    close_panel(session);
  }
}

void scroll_history(Session& session, Key key) {
  constexpr int page = 15;
  if (const auto heading = heading_of(key)) {
    const int lines = heading->direction.y * (heading->direction.x == 0 ? 1 : page);
    session.history_scroll = std::clamp(session.history_scroll - lines, 0,
                                        std::max(session.view().journal().size() - page, 0));
  } else {
    close_panel(session);
  }
}

void confirm_giving_up(Session& session, Key key) {
  constexpr std::size_t longest_answer = 12;
  std::string& typed = session.typed;
  if (key == Key::enter) {
    if (typed == "yes") {
      session.end(rules::Outcome::quit, "gave up");
    }
    close_panel(session);
  } else if ((key == Key::backspace || key == protocol::control('h')) && !typed.empty()) {
    typed.pop_back();
  } else if (ascii(key) != 0 && typed.size() < longest_answer) {
    typed += ascii(key);
  }
}

}  // namespace

void press_in_panel(Session& session, Key key) {
  if (key == Key::escape) {
    close_panel(session);
    return;
  }
  switch (session.interface.panel) {
    case Panel::choosing:
      return choose_background(session, key);
    case Panel::using_item:
      return choose_item(session, key, rules::Verb::use);
    case Panel::dropping:
      return choose_item(session, key, rules::Verb::drop);
    case Panel::examining:
      return move_cursor(session, key);
    case Panel::help:
      return turn_page(session, key);
    case Panel::history:
      return scroll_history(session, key);
    case Panel::giving_up:
      return confirm_giving_up(session, key);
    case Panel::running:
    case Panel::map:
      close_panel(session);
      if (const auto heading = heading_of(key)) {
        run(session, heading->direction);
      }
  }
}

}  // namespace gloam::ui
