#include "daemon/lobby/pages/account/mail_page.hpp"

#include "daemon/accounts/social.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/pages/account/entry_forms.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"

namespace gloam::daemon {
namespace {

/// The form asks for the recipient if `recipient` is empty.
std::unique_ptr<Page> letter_form(Session& session, Limiter& limiter,
                                  const std::string& recipient) {
  std::vector<FormPage::Field> fields{
      {.label = "Message", .hint = "Up to 200 characters.", .check = plain_message}};
  if (recipient.empty()) {
    fields.insert(fields.begin(), player_field("To"));
  }
  return form(session,
              {.title = recipient.empty() ? "Write" : "Write to " + recipient,
               .fields = fields,
               .admit = [&session, &limiter] { limiter.count_message(*session.account()); },
               .work =
                   [sender = *session.account(), recipient](sql::Connection& database,
                                                            const FormPage::Answers& answers) {
                     return saying(send_mail(database, sender,
                                             recipient.empty() ? answers.front() : recipient,
                                             answers.back()));
                   }});
}

class LetterPage : public MenuPage {
 public:
  LetterPage(Session& lobby, Limiter& limiter, sql::MailMessage letter)
      : MenuPage(lobby, "From " + letter.sender + ", " + letter.sent_at + " UTC"),
        limiter_(limiter),
        letter_(std::move(letter)) {}

 private:
  std::vector<std::string> preamble() const override { return wrapped(letter_.body, 72); }

  std::vector<Choice> choices() override {
    return {{'r', "Reply", "",
             [this] { session().open(letter_form(session(), limiter_, letter_.sender)); }},
            {'d', "Delete", "", [this] { erase(); }},
            {'B', "Block " + letter_.sender, "", [this] { block(); }}};
  }

  void erase() {
    fetch(
        [account = *session().account(), id = letter_.id](sql::Connection& database) {
          sql::delete_letter(database, account, id);
          return true;
        },
        [this](bool) { session().go_back(); });
  }

  void block() {
    perform([account = *session().account(), sender = letter_.sender](sql::Connection& database) {
      return shun(database, account, sender, Shunning::block);
    });
  }

  Limiter& limiter_;
  sql::MailMessage letter_;
};

class MailPage : public MenuPage {
 public:
  MailPage(Session& lobby, Limiter& limiter) : MenuPage(lobby, "Mail"), limiter_(limiter) {}

  void on_shown() override {
    fetch([account = *session().account()](
              sql::Connection& database) { return sql::read_letters(database, account); },
          [this](std::vector<sql::MailMessage> letters) { letters_ = std::move(letters); });
  }

 private:
  std::vector<Choice> choices() override {
    std::vector<Choice> menu{{'w', "Write to a player", "",
                              [this] { session().open(letter_form(session(), limiter_, "")); }}};
    for (const sql::MailMessage& letter : letters_) {
      menu.push_back(
          {0, letter.sent_at.substr(5, 5) + (letter.is_new ? " new " : "     ") + letter.sender,
           letter.body, [this, letter] { session().open<LetterPage>(limiter_, letter); }});
    }
    return menu;
  }

  Limiter& limiter_;
  std::vector<sql::MailMessage> letters_;
};

class ShunsPage : public MenuPage {
 public:
  explicit ShunsPage(Session& lobby) : MenuPage(lobby, "Muted and blocked players") {}

  void on_shown() override {
    fetch([account = *session().account()](
              sql::Connection& database) { return sql::shuns_of(database, account); },
          [this](std::vector<sql::Shun> shuns) { session().shuns() = std::move(shuns); });
  }

 private:
  std::vector<Choice> choices() override {
    std::vector<Choice> menu{
        {'m', "Mute a player", "hides their chat", [this] { ask("Mute", Shunning::mute); }},
        {'B', "Block a player", "also from your games and mail",
         [this] { ask("Block", Shunning::block); }}};
    for (const sql::Shun& entry : session().shuns()) {
      menu.push_back({0, (entry.is_block ? "Unblock " : "Unmute ") + entry.name, "",
                      [this, name = entry.name] {
                        perform([account = *session().account(), name](sql::Connection& database) {
                          return shun(database, account, name, Shunning::none);
                        });
                      }});
    }
    return menu;
  }

  void ask(const char* title, Shunning how) {
    session().open(
        form(session(), {.title = title,
                         .fields = {player_field("Name")},
                         .work = [account = *session().account(), how](
                                     sql::Connection& database, const FormPage::Answers& answers) {
                           return saying(shun(database, account, answers[0], how));
                         }}));
  }
};

}  // namespace

std::unique_ptr<Page> mail_page(Session& session, Limiter& limiter) {
  return std::make_unique<MailPage>(session, limiter);
}

std::unique_ptr<Page> shuns_page(Session& session) { return std::make_unique<ShunsPage>(session); }

}  // namespace gloam::daemon
