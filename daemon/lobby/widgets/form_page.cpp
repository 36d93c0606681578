#include "daemon/lobby/widgets/form_page.hpp"

#include <algorithm>

#include "daemon/accounts/password_login.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/frame/style.hpp"
#include "daemon/lobby/widgets/line_editor.hpp"

namespace gloam::daemon {
namespace {

using FieldKind = FormPage::Field::Kind;

bool is_secret(const FormPage::Field& field) {
  return field.kind == FieldKind::secret || field.kind == FieldKind::repeated_secret;
}

}  // namespace

FormPage::FollowUp saying(std::string message) {
  return [message = std::move(message)](Session& session) { session.say(message); };
}

void FormPage::on_key(protocol::Key key) {
  using protocol::Key;
  std::string& text = answers_[current_];
  const bool is_pasted = form_.fields[current_].kind == FieldKind::pasted;
  if (key == Key::escape) {
    session().go_back();
  } else if (is_pasted && (key == Key::enter || key == Key::tab)) {
    edit_line(text, protocol::key_of(' '));
    text.back() = key == Key::enter ? '\n' : ' ';
  } else if (key == Key::enter || key == Key::tab || (is_pasted && key == protocol::control('d'))) {
    try {
      on_entered();
    } catch (const Refusal& refusal) {
      on_failure({.message = refusal.what(), .is_refusal = true});
    }
  } else if (key == Key::up && current_ > 0) {
    ask(current_ - 1);
  } else {
    edit_line(text, key);
  }
}

void FormPage::on_entered() {
  const Field& field = form_.fields[current_];
  std::string& answer = answers_[current_];
  if (field.kind == FieldKind::plain) {
    answer = std::string(trimmed(answer));
  } else if (field.kind == FieldKind::repeated_secret && answer != answers_[current_ - 1]) {
    --current_;
    throw Refusal("the two passwords differ; type them again");
  }
  if (field.check) {
    field.check(answer);
  }
  if (!field.look_up) {
    go_on();
    return;
  }
  fetch(
      [look_up = field.look_up, answer](sql::Connection& database) {
        look_up(database, answer);
        return true;
      },
      [this](bool) { go_on(); });
}

void FormPage::go_on() {
  if (current_ + 1 < form_.fields.size()) {
    ask(current_ + 1);
    return;
  }
  is_submitting_ = true;
  if (form_.admit) {
    form_.admit();
  }
  const Workers asking =
      form_.is_login
          ? workers().on_behalf_of(
                PasswordTry{.peer = session().caller().peer, .name = answers_[0]}.requester())
          : workers();
  fetch(
      asking, std::ranges::any_of(form_.fields, is_secret) ? Lane::passwords : Lane::lists,
      [work = form_.work, answers = answers_](sql::Connection& database) {
        return work(database, answers);
      },
      [this](const FollowUp& follow_up) {
        session().go_back();
        follow_up(session());
      });
}

void FormPage::on_failure(const Failure& failure) {
  Page::on_failure(failure);
  // After a failure of the server's, the answers are kept so that they can be sent again.
  if (const bool was_submitting = std::exchange(is_submitting_, false); failure.is_refusal) {
    ask(was_submitting ? 0 : current_);
  }
}

void FormPage::draw(protocol::Screen& screen) {
  constexpr int left = style::margin + 2;
  constexpr int answer_column = 21;
  const Field& field = form_.fields[current_];
  style::draw_frame(
      screen, form_.title,
      field.kind == FieldKind::pasted ? "Ctrl-D: done   Esc: back" : "Enter: go on   Esc: back");
  int row = style::first_row + 1;
  if (!session().caller().is_encrypted && std::ranges::any_of(form_.fields, is_secret)) {
    screen.write(left, row++,
                 "This line is not encrypted: anyone on the way can read your password.",
                 style::alarm);
    screen.write(left, row++, "Use one that you use nowhere else, or come by SSH.", style::alarm);
    ++row;
  }
  for (std::size_t index = 0; index <= current_; ++index, row += 2) {
    screen.write(left, row, form_.fields[index].label + ':', style::lantern);
    draw_line(screen, {answer_column, row}, answers_[index], is_secret(form_.fields[index]));
  }
  for (const std::string& line :
       wrapped(field.hint, std::max(20, screen.size().columns - 2 * left))) {
    screen.write(left, row++, line, style::faint);
  }
}

void FormPage::ask(std::size_t field) {
  current_ = field;
  std::fill(answers_.begin() + static_cast<long>(field), answers_.end(), "");
}

FormPage::Field yes_field(std::string hint) {
  return {.label = "Type yes", .hint = std::move(hint), .check = [](const std::string& answer) {
            if (lower_case(answer) != "yes") {
              throw Refusal("type yes to go on, or press Esc");
            }
          }};
}

}  // namespace gloam::daemon
