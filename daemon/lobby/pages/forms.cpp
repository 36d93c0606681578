#include "daemon/lobby/pages/forms.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/lobby/pages/form_page.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

enum AccountField : std::size_t { name_field, password_field, repeat_field };

class RegistrationForm : public FormPage {
 public:
  explicit RegistrationForm(Visit& lobby)
      : FormPage(lobby, "Register",
                 {{"Name", "2 to 20 letters, digits, _ or -. Everyone will see it."},
                  {"Password", "At least 6 characters.", true},
                  {"Password again", "", true}}) {}

 private:
  void on_entered(std::size_t field) override {
    if (field == name_field) {
      check_that_name_is_free();
    } else if (field == password_field) {
      check_password(answer(password_field));
      ask(repeat_field);
    } else if (answer(repeat_field) != answer(password_field)) {
      ask(password_field);
      throw Refusal("the two passwords differ; type them again");
    } else {
      add_account();
    }
  }

  void check_that_name_is_free() {
    check_name(answer(name_field));
    fetch(
        visit().services().queries,
        [name = answer(name_field)](sql::Connection& database) {
          return account_named(database, name);
        },
        [this](const std::optional<sql::Account>& owner) {
          if (owner) {
            visit().say("The name " + in_quotes(owner->name) + " is taken.");
          }
          ask(owner ? name_field : password_field);
        });
  }

  void add_account() {
    fetch(
        visit().services().hashers,
        [name = answer(name_field), password = answer(password_field)](sql::Connection& database) {
          return register_account(database, name, password, {});
        },
        [this](const sql::Account& account) {
          visit().say("Welcome. Next time, ssh as " + account.name + " to come straight here.");
          visit().log_in(account);
        });
  }
};

class LoginForm : public FormPage {
 public:
  explicit LoginForm(Visit& lobby)
      : FormPage(lobby, "Log in", {{"Name"}, {"Password", "", true}}) {}

 private:
  void on_entered(std::size_t field) override {
    if (field == name_field) {
      ask(password_field);
      return;
    }
    fetch(
        visit().services().hashers,
        [name = answer(name_field), password = answer(password_field)](sql::Connection& database) {
          return account_with_password(database, name, password);
        },
        [this](const std::optional<sql::Account>& account) {
          if (account) {
            visit().log_in(*account);
          } else {
            visit().say("That name and password do not match.");
            ask(name_field);
          }
        });
  }
};

class PracticeForm : public FormPage {
 public:
  explicit PracticeForm(Visit& lobby)
      : FormPage(lobby, "Try a seed", {{"Seed", "Any words. The same ones give the same game."}}) {}

 private:
  void on_entered(std::size_t field) override {
    check_seed_text(answer(field));
    visit().play({.seed_text = answer(field)});
  }
};

}  // namespace

std::unique_ptr<Page> registration_form(Visit& visit) {
  return std::make_unique<RegistrationForm>(visit);
}

std::unique_ptr<Page> login_form(Visit& visit) { return std::make_unique<LoginForm>(visit); }

std::unique_ptr<Page> practice_form(Visit& visit) { return std::make_unique<PracticeForm>(visit); }

}  // namespace gloam::daemon
