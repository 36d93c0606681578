#include "daemon/lobby/widgets/menu_page.hpp"

#include <algorithm>

#include "daemon/lobby/frame/style.hpp"

namespace gloam::daemon {

void MenuPage::on_key(protocol::Key key) {
  if (!choose(key) && style::means_back(key)) {
    session().go_back();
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
                 style::scrolled(key, selected_, last, style::page_rows(session().size()))) {
    selected_ = *place;
  } else {
    return false;
  }
  return true;
}

void MenuPage::on_click(protocol::Position place) {
  const std::vector<Choice> menu = choices();
  if (const auto found = choices_by_row_.find(place.row);
      found != choices_by_row_.end() && found->second < std::ssize(menu)) {
    menu[selected_ = found->second].act();
  }
}

void MenuPage::draw(protocol::Screen& screen) {
  style::draw_frame(screen, title_,
                    "Press a letter, or choose with the arrows and Enter   q: back");
  int row = style::first_row;
  for (const std::string& line : preamble()) {
    screen.write(style::margin + 2, ++row, line, style::plain);
  }
  draw_choices(screen, row + (row == style::first_row ? 1 : 2), 42);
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
  choices_by_row_.clear();
  for (int index = first; index < std::min(count, first + room); ++index, row += height) {
    const Choice& choice = menu[index];
    choices_by_row_.insert({{row, index}, {row + (has_details ? 1 : 0), index}});
    if (index == selected) {
      screen.cursor = {style::margin, row};
    }
    screen.write(style::margin, row, index == selected ? ">" : " ", style::lantern);
    screen.write(style::margin + 2, row, choice.key != 0 ? std::string{choice.key, ')'} : "",
                 style::lantern);
    const int end = screen.write(style::margin + 5, row, choice.label,
                                 index == selected ? style::chosen : style::plain);
    screen.write(std::max(remark_column, end + 1), row, choice.remark, style::faint);
    screen.write(style::margin + 5, row + 1, choice.detail, style::faint);
  }
}

void MenuPage::perform(const std::function<std::string(sql::Connection&)>& work) {
  fetch(work, [this](const std::string& outcome) {
    session().say(outcome);
    on_shown();
  });
}

}  // namespace gloam::daemon
