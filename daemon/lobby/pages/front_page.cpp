#include "daemon/lobby/pages/front_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/forms.hpp"
#include "daemon/lobby/pages/list_page.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

constexpr int best_shown = 3;

/// Returns the first free row.
int draw_banner(protocol::Screen& screen) {
  static constexpr auto letters = std::to_array<std::string_view>({
      R"(  .--.  .       .--.    .--.   .   .)",
      R"( /      |      /    \  /    \  |\ /|)",
      R"( |  --. |      |    |  |----|  | ' |)",
      R"(  '--'  '----   '--'   '    '  '   ')",
  });
  static constexpr std::array<protocol::Colour, 4> glow{222, 214, 208, 130};
  int row = look::first_row;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    screen.write(look::margin + 1, row++, letters[index],
                 {.foreground = glow[index], .bold = true});
  }
  screen.write(43, look::first_row + 1, "The beacon of Lastlight is out.", look::plain);
  screen.write(43, look::first_row + 2, "Its ember lies far below.", look::faint);
  return row + 1;
}

std::string whereabouts(const sql::GameSummary& game) {
  const std::string place = game.facts.text("place");
  return fmt::format("{}turn {}{}", place.empty() ? "" : place + ", ", game.facts.number("turns"),
                     game.state == "live" ? ", open in another login" : "");
}

}  // namespace

void FrontPage::on_shown() {
  selected_ = 0;
  fetch(
      visit().services().queries,
      [account = visit().account()](sql::Connection& database) {
        return std::pair(account ? sql::unfinished_games_of(database, *account) : sql::GameList(),
                         sql::top_scores(database, best_shown));
      },
      [this](std::pair<sql::GameList, sql::GameList> found) {
        std::tie(unfinished_, best_) = std::move(found);
        visit().services().hall.freshen(unfinished_);
      });
}

std::vector<FrontPage::Choice> FrontPage::choices() const {
  Visit& lobby = visit();
  const auto list = [&lobby](ListPage::Subject subject) {
    return [&lobby, subject] { lobby.open(std::make_unique<ListPage>(lobby, subject)); };
  };
  std::vector<Choice> menu;
  if (lobby.account()) {
    add_games(menu);
    menu.push_back({'m', "My games", "with their dumps", list(ListPage::Subject::own_games)});
  } else {
    menu.push_back({'r', "Register", "a name and a password are all you need to play",
                    [&lobby] { lobby.open(registration_form(lobby)); }});
    menu.push_back({'l', "Log in", "", [&lobby] { lobby.open(login_form(lobby)); }});
  }
  menu.push_back(
      {'s', "Scores", "each one checked by replaying its keys", list(ListPage::Subject::scores)});
  menu.push_back({'w', "Who is playing", "", list(ListPage::Subject::live_games)});
  menu.push_back({'g', "Recent games", "", list(ListPage::Subject::recent_games)});
  menu.push_back({'q', "Quit", "", [&lobby] { lobby.quit(); }});
  return menu;
}

void FrontPage::add_games(std::vector<Choice>& menu) const {
  Visit& lobby = visit();
  std::vector<std::string> slots = lobby.services().hall.newest_engine().modes();
  for (const sql::GameSummary& game : unfinished_) {
    // A game outlives its mode's removal from the rules.
    if (game.slot != sql::practice_slot && std::ranges::count(slots, game.slot) == 0) {
      slots.push_back(game.slot);
    }
  }
  slots.emplace_back(sql::practice_slot);
  for (const std::string& slot : slots) {
    const bool is_practice = slot == sql::practice_slot;
    const char key = is_practice ? 't' : menu.empty() ? 'p' : static_cast<char>('1' + menu.size());
    const Task play = [&lobby, slot] { lobby.play({.mode = slot}); };
    const auto game = std::ranges::find(unfinished_, slot, &sql::GameSummary::slot);
    if (game != unfinished_.end()) {
      menu.push_back({key, "Resume your " + slot, whereabouts(*game), play});
    } else if (is_practice) {
      menu.push_back({key, "Try a seed", "practice, never ranked",
                      [&lobby] { lobby.open(practice_form(lobby)); }});
    } else {
      menu.push_back({key, "Play a " + slot, "ranked, on a secret seed", play});
    }
  }
}

void FrontPage::on_key(protocol::Key key) {
  const std::vector<Choice> menu = choices();
  const int last = static_cast<int>(menu.size()) - 1;
  const auto pressed = std::ranges::find(menu, protocol::ascii(key), &Choice::key);
  if (pressed != menu.end()) {
    pressed->act();
  } else if (key == protocol::Key::enter) {
    menu.at(std::min(selected_, last)).act();
  } else if (key == protocol::key_of('p')) {
    visit().say("To play, first register (r) or log in (l).");
  } else {
    selected_ = look::scrolled(key, selected_, last, last).value_or(selected_);
  }
}

void FrontPage::draw(protocol::Screen& screen) const {
  const auto& account = visit().account();
  look::draw_frame(screen, account ? "Logged in as " + account->name : "Welcome, guest",
                   "Press a letter, or choose with the arrows and Enter");
  const bool is_roomy = screen.size().rows >= protocol::standard_size.rows;
  int row = is_roomy ? draw_banner(screen) : look::first_row;
  int index = 0;
  for (const Choice& choice : choices()) {
    const bool is_selected = index++ == selected_;
    screen.write(look::margin, row, is_selected ? ">" : " ", look::lantern);
    screen.write(look::margin + 2, row, std::string{choice.key, ')'}, look::lantern);
    screen.write(look::margin + 5, row, choice.label, is_selected ? look::chosen : look::plain);
    screen.write(look::margin + 28, row++, choice.remark, look::faint);
  }
  if (is_roomy && !best_.empty()) {
    const GameTable table = tabulate(Listing::scores, best_);
    screen.write(look::margin, ++row, table.heading, look::faint);
    for (const std::string& line : table.rows) {
      screen.write(look::margin, ++row, line, look::plain);
    }
  }
}

}  // namespace gloam::daemon
