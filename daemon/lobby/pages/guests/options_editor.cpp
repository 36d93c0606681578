#include "daemon/lobby/pages/guests/options_editor.hpp"

#include "daemon/guests/options/options_file.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "sql/store/guests/guest_games.hpp"

namespace gloam::daemon {

void OptionsEditor::on_shown() {
  if (!editor_) {
    fetch([id = session().account()->id, game = entry_.name](
              sql::Connection& database) { return sql::guest_options_of(database, id, game); },
          [this](const sql::GuestOptions& options) {
            editor_.emplace(options.contents, sql::most_guest_options_bytes);
          });
  }
}

void OptionsEditor::on_key(protocol::Key key) {
  using protocol::control;
  const bool means_leave =
      key == protocol::Key::escape || key == control('c') || key == control('x');
  if (question_ != Question::none) {
    answer(key);
  } else if (!editor_ || (means_leave && !editor_->is_changed())) {
    session().go_back();
  } else if (means_leave || key == control('d')) {
    question_ = means_leave ? Question::leaving : Question::resetting;
  } else if (key == control('s') || key == control('o')) {
    save();
  } else {
    editor_->on_key(key, style::page_rows(session().size()));
  }
}

void OptionsEditor::answer(protocol::Key key) {
  const Question question = std::exchange(question_, Question::none);
  const char letter = static_cast<char>(protocol::ascii(key) | 0x20);
  if (letter == 'y' && question == Question::leaving) {
    save();
  } else if (letter == 'n' && question == Question::leaving) {
    session().go_back();
  } else if (letter == 'y') {
    fetch(
        [id = session().account()->id, game = entry_.name](sql::Connection& database) {
          sql::forget_guest_options(database, id, game);
          return true;
        },
        [this](bool) { session().part(0, "You have the default options again."); });
  }
}

// If saving fails, the editor keeps the text, so nothing is lost.
void OptionsEditor::save() {
  fetch([account = *session().account(), game = entry_.name, text = editor_->text()](
            sql::Connection& database) { return set_options_file(database, account, game, text); },
        [this](const std::string& outcome) { session().part(0, outcome); });
}

std::string OptionsEditor::address() const {
  std::string site = catalogue_.site_url();
  site.erase(site.find_last_not_of('/') + 1);
  return site + "/players/" + session().account()->name + "/options/" + entry_.name;
}

void OptionsEditor::draw(protocol::Screen& screen) {
  style::draw_frame(screen, "Public, at " + address(),
                    "Ctrl-S: save  Esc: leave  Ctrl-K: cut line  Ctrl-U: paste  Ctrl-D: defaults");
  if (editor_) {
    editor_->draw(screen, style::first_row, style::page_rows(screen.size()));
  }
  if (question_ != Question::none) {
    style::draw_message(screen, question_ == Question::leaving
                                    ? "Save your changes? (y/n, or Esc to go on editing)"
                                    : "Throw away your options for the defaults? (y/n)");
  }
}

}  // namespace gloam::daemon
