#include "daemon/lobby/widgets/menu_page.hpp"

#include <algorithm>

#include "daemon/lobby/look.hpp"

namespace gloam::daemon {

void MenuPage::on_key(protocol::Key key) {
  if (!choose(key) && look::means_back(key)) {
    visit().go_back();
  }
}

bool MenuPage::choose(protocol::Key key) {
  const std::vector<Choice> menu = choices();
  const int last = static_cast<int>(menu.size()) - 1;
  const auto pressed = std::ranges::find(menu, protocol::ascii(key), &Choice::key);
  if (pressed != menu.end() && pressed->key != 0) {
    pressed->act();
  } else if (key == protocol::Key::enter && !menu.empty()) {
    menu[std::min(selected_, last)].act();
  } else if (const auto place =
                 look::scrolled(key, selected_, last, look::page_rows(visit().size()))) {
    selected_ = *place;
  } else {
    return false;
  }
  return true;
}

void MenuPage::draw(protocol::Screen& screen) {
  look::draw_frame(screen, title_, "Press a letter, or choose with the arrows and Enter   q: back");
  int row = look::first_row;
  for (const std::string& line : preamble()) {
    screen.write(look::margin + 2, ++row, line, look::plain);
  }
  draw_choices(screen, row + (row == look::first_row ? 1 : 2), 42);
}

void MenuPage::draw_choices(protocol::Screen& screen, int row, int remark_column) {
  const std::vector<Choice> menu = choices();
  const int count = static_cast<int>(menu.size());
  const int selected = std::max(0, std::min(selected_, count - 1));
  const bool has_details =
      std::ranges::any_of(menu, [](const Choice& choice) { return !choice.detail.empty(); });
  const int height = has_details ? 3 : 1;
  const int room = std::max(1, (screen.size().rows - 2 - row) / height);
  const int first = selected / room * room;
  for (int index = first; index < std::min(count, first + room); ++index, row += height) {
    const Choice& choice = menu[index];
    screen.write(look::margin, row, index == selected ? ">" : " ", look::lantern);
    screen.write(look::margin + 2, row, choice.key != 0 ? std::string{choice.key, ')'} : "",
                 look::lantern);
    const int end = screen.write(look::margin + 5, row, choice.label,
                                 index == selected ? look::chosen : look::plain);
    screen.write(std::max(remark_column, end + 1), row, choice.remark, look::faint);
    screen.write(look::margin + 5, row + 1, choice.detail, look::faint);
  }
}

void MenuPage::perform(const std::function<std::string(sql::Connection&)>& work) {
  fetch(work, [this](const std::string& outcome) {
    visit().say(outcome);
    on_shown();
  });
}

}  // namespace gloam::daemon
