#include "daemon/lobby/pages/form_page.hpp"

#include "daemon/lobby/look.hpp"
#include "daemon/system/text.hpp"
#include "daemon/terminal/painter.hpp"

namespace gloam::daemon {
namespace {

// Past every field's own limit, so that a long answer is refused and never cut short.
constexpr std::size_t most_field_bytes = 512;

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

void erase_last_character(std::string& text) {
  while (!text.empty()) {
    const char erased = text.back();
    text.pop_back();
    if (!continues_character(erased)) {
      return;
    }
  }
}

std::string as_shown(const FormPage::Field& field) {
  std::string shown;
  for (const char byte : field.text) {
    if (!continues_character(byte)) {
      shown += field.is_secret ? '*' : byte;
    }
  }
  return shown;
}

}  // namespace

void FormPage::on_key(protocol::Key key) {
  using protocol::Key;
  std::string& text = fields_[current_].text;
  if (key == Key::escape) {
    visit().go_back();
  } else if (key == Key::enter || key == Key::tab) {
    try {
      on_entered(current_);
    } catch (const Refusal& refusal) {
      visit().say(as_sentence(refusal.what()));
      ask(current_);
    }
  } else if (key == Key::backspace) {
    erase_last_character(text);
  } else if (key == protocol::control('u')) {
    text.clear();
  } else if (key == Key::up && current_ > 0) {
    ask(current_ - 1);
  } else if (protocol::is_text(key) && text.size() < most_field_bytes) {
    append_utf8(text, protocol::code(key));
  }
}

void FormPage::draw(protocol::Screen& screen) const {
  constexpr int answer_column = 20;
  look::draw_frame(screen, title_, "Enter: go on   Esc: back");
  const std::size_t room = std::max(1, screen.size().columns - answer_column - 1);
  int row = look::first_row + 1;
  for (std::size_t index = 0; index <= current_; ++index, row += 2) {
    const Field& field = fields_[index];
    const std::string shown = as_shown(field);
    screen.write(look::margin + 2, row, field.label + ':', look::lantern);
    const int end = screen.write(
        answer_column, row, shown.substr(shown.size() - std::min(shown.size(), room)), look::plain);
    screen.cursor = {end, row};
  }
  screen.write(look::margin + 2, row, fields_[current_].hint, look::faint);
}

void FormPage::ask(std::size_t field) {
  current_ = field;
  for (; field < fields_.size(); ++field) {
    fields_[field].text.clear();
  }
}

std::string FormPage::answer(std::size_t field) const {
  const Field& asked = fields_.at(field);
  return asked.is_secret ? asked.text : std::string(trimmed(asked.text));
}

}  // namespace gloam::daemon
