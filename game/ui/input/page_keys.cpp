#include <algorithm>

#include "game/ui/automation/journeys.hpp"
#include "game/ui/help/help.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/input/panel_keys.hpp"
#include "game/ui/panels/texts.hpp"
#include "game/ui/party/presence.hpp"

namespace gloam::ui {
namespace {

using protocol::Key;

/// Returns false if the key neither adds a letter to the typed text nor deletes one.
bool edit_typed(Session& session, Key key) {
  constexpr std::size_t longest = 24;
  std::string& typed = session.typed;
  if (key == Key::backspace || key == protocol::control('h')) {
    typed.resize(typed.empty() ? 0 : typed.size() - 1);
    return true;
  }
  if (ascii(key) != 0 && typed.size() < longest) {
    typed += ascii(key);
  }
  return ascii(key) != 0;
}

/// Types a search, or moves among its results. Returns the one chosen with Enter.
template <typename Search>
auto pick_result(Session& session, Key key, Search search) {
  std::optional<typename decltype(search())::value_type> chosen;
  int& row = session.interface.choice;
  if (edit_typed(session, key)) {
    row = 0;
  } else if (key == Key::enter || lines_scrolled(key)) {
    const auto results = search();
    const int rows = static_cast<int>(results.size());
    row = moved_in_list(row, rows, key).value_or(row);
    if (key == Key::enter && row < rows) {
      chosen = results[row];
    }
  }
  return chosen;
}

/// Scrolling stops where the smallest screen would show the last line.
void scroll_by(Session& session, int lines, int length) {
  session.scroll = std::clamp(session.scroll + lines, 0, std::max(length - least_page_rows, 0));
}

/// Returns -1 for left, 1 for right, and otherwise 0.
int sideways(const Session& session, Key key) {
  const auto heading = heading_of(session.options.bindings, key);
  return heading && heading->direction.y == 0 ? heading->direction.x : 0;
}

template <typename Id>
Id cycled(Id id, int by) {
  return static_cast<Id>((content::index(id) + content::count_of<Id> + by) % content::count_of<Id>);
}

CharacterChoice random_newcomer(const Session& session) {
  core::Stream rolls(session.setup.seed.action, "newcomer");
  for (int skipped = 0; skipped < 2 * session.world.seat(); ++skipped) {
    rolls.below(2);
  }
  const int background = rolls.below(content::count_of<content::Background>);
  const int people = rolls.below(content::count_of<content::People>);
  return {static_cast<content::Background>(background), static_cast<content::People>(people)};
}

void turn_help_page(Session& session, Key key) {
  const int page = session.interface.choice;
  if (const auto lines = lines_scrolled(key)) {
    scroll_by(session, *lines, static_cast<int>(help_page(page).lines.size()));
  } else if (const int turn = key == Key::tab ? 1 : sideways(session, key); turn != 0) {
    session.open(Panel::help_page, (page + help_page_count() + turn) % help_page_count());
  } else if (key == Key::enter) {
    session.open(Panel::help_index, page);
  }
}

}  // namespace

void press_while_choosing(Session& session, Key key) {
  CharacterChoice& newcomer = session.interface.newcomer;
  const int lettered = ascii(key) - 'a';
  const Action action = session.options.bindings[key];
  if (lettered >= 0 && lettered < content::count_of<content::Background>) {
    newcomer.background = static_cast<content::Background>(lettered);
    session.begin();
  } else if (ascii(key) == '*') {
    newcomer = random_newcomer(session);
    session.begin();
  } else if (key == Key::enter) {
    session.begin();
  } else if (key == Key::tab) {
    newcomer.people = cycled(newcomer.people, 1);
  } else if (const auto heading = heading_of(session.options.bindings, key)) {
    newcomer = {cycled(newcomer.background, heading->direction.y),
                cycled(newcomer.people, heading->direction.x)};
  } else if (action == Action::leave) {
    session.leaving = true;
  } else if (action == Action::give_up) {
    session.open(Panel::giving_up);
  } else if (action == Action::help || action == Action::options) {
    session.open(action == Action::help ? Panel::help_keys : Panel::options);
  }
}

void press_to_give_up(Session& session, Key key) {
  if (key != Key::enter) {
    edit_typed(session, key);
    return;
  }
  if (session.typed == "yes") {
    session.is_party() ? leave_party(session) : session.end(rules::Outcome::quit, "gave up");
  }
  session.close_panel();
}

void press_while_finding(Session& session, Key key) {
  if (const auto find = pick_result(session, key, [&] { return listed_finds(session); })) {
    session.destination = find->where;
    session.close_panel();
    travel_to_destination(session);
  }
}

void press_while_reading(Session& session, Key key) {
  const Panel panel = session.interface.panel;
  if (const auto lines = lines_scrolled(key)) {
    // The history is read from its end.
    if (panel == Panel::history) {
      scroll_by(session, -*lines, session.view().journal().size());
    } else {
      scroll_by(session, *lines, static_cast<int>(text_of_page(session, panel, help_width).size()));
    }
  } else if (panel == Panel::description) {
    session.open(session.interface.purpose == Action::map ? Panel::surveying : Panel::examining);
  } else {
    session.close_panel();
  }
}

void press_in_help(Session& session, Key key) {
  const Panel panel = session.interface.panel;
  int& choice = session.interface.choice;
  if (panel == Panel::help_search) {
    if (const auto match = pick_result(session, key, [&] { return search_help(session.typed); })) {
      session.open(Panel::help_page, match->page);
      session.scroll = std::max(match->line - 1, 0);
    }
  } else if (ascii(key) == '/') {
    session.typed.clear();
    session.open(Panel::help_search);
  } else if (ascii(key) == '=') {
    session.open(Panel::options, bindings_row);
  } else if (panel == Panel::help_keys) {
    if (key == Key::enter || key == Key::tab || ascii(key) == '?' || lines_scrolled(key) ||
        sideways(session, key) != 0) {
      session.open(Panel::help_index);
    }
  } else if (ascii(key) == '?') {
    session.open(Panel::help_keys);
  } else if (panel == Panel::help_page) {
    turn_help_page(session, key);
  } else if (const int page = ascii(key) - 'a';
             page >= 0 && page < std::min(help_page_count(), 26)) {
    session.open(Panel::help_page, page);
  } else if (key == Key::enter) {
    session.open(Panel::help_page, choice);
  } else {
    choice = moved_in_list(choice, help_page_count(), key).value_or(choice);
  }
}

void press_in_options(Session& session, Key key) {
  int& row = session.interface.choice;
  const bool presses = key == Key::enter || ascii(key) == ' ';
  const int turn = presses ? 1 : sideways(session, key);
  if (turn == 0) {
    row = moved_in_list(row, reset_row + 1, key).value_or(row);
  } else if (row < bindings_row) {
    const auto setting = static_cast<Setting>(row);
    const int values = about(setting).values.size();
    Options options = session.options;
    options.set(setting, (options[setting] + values + turn) % values);
    session.set_options(options);
  } else if (presses && row == bindings_row) {
    session.open(Panel::bindings);
  } else if (presses) {
    session.set_options({});
  }
}

void press_in_bindings(Session& session, Key key) {
  Interface& interface = session.interface;
  Bindings& bindings = session.options.bindings;
  const auto action = static_cast<Action>(interface.choice);
  if (interface.panel == Panel::binding) {
    interface.notice = bindings.bind(key, action) ? Notice::none : Notice::key_is_fixed;
    interface.panel = Panel::bindings;
  } else if (key == Key::enter) {
    interface.panel = Panel::binding;
  } else if (key == Key::backspace || key == Key::erase) {
    for (const Key bound : bindings.keys_of(action)) {
      bindings.bind(bound, Action::none);
    }
  } else {
    interface.choice =
        moved_in_list(interface.choice, rebindable_actions, key).value_or(interface.choice);
  }
}

}  // namespace gloam::ui
