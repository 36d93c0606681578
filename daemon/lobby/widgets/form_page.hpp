#pragma once

#include <string>
#include <vector>

#include "daemon/lobby/frame/page.hpp"

namespace gloam::daemon {

/// Asks for one line after another, then does one piece of work with the answers.
class FormPage : public Page {
 public:
  using Answers = std::vector<std::string>;

  struct Field {
    enum class Kind { plain, secret, repeated_secret, pasted };

    std::string label;
    std::string hint;
    Kind kind = Kind::plain;
    /// These throw Refusal to have the field asked again. `look_up` runs on a worker.
    std::function<void(const std::string&)> check;
    std::function<void(sql::Connection&, const std::string&)> look_up;
  };

  /// What happens on the loop when the form has closed.
  using FollowUp = std::function<void(Session&)>;

  struct Form {
    std::string title;
    std::vector<Field> fields;
    /// Runs on the loop before the work, to count it against a limit.
    Task admit;
    /// Whether the first answer is an account's name, and the others are credentials for it.
    bool is_login = false;
    /// Runs on a worker. If it throws Refusal, the form starts again.
    std::function<FollowUp(sql::Connection&, const Answers&)> work;
  };

  FormPage(Session& session, Form form)
      : Page(session), form_(std::move(form)), answers_(form_.fields.size()) {}

  void on_key(protocol::Key key) override;
  void draw(protocol::Screen& screen) override;

 private:
  void on_failure(const Failure& failure) override;
  void on_entered();
  void go_on();
  /// Moves to the field, and empties it and those after it.
  void ask(std::size_t field);

  Form form_;
  Answers answers_;
  std::size_t current_ = 0;
  bool is_submitting_ = false;
};

inline std::unique_ptr<Page> form(Session& session, FormPage::Form form) {
  return std::make_unique<FormPage>(session, std::move(form));
}

FormPage::FollowUp saying(std::string message);

/// A field that takes only "yes".
FormPage::Field yes_field(std::string hint);

}  // namespace gloam::daemon
