#include "daemon/lobby/pages/account/account_pages.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/browser_tokens.hpp"
#include "daemon/accounts/credentials.hpp"
#include "daemon/accounts/other_sessions.hpp"
#include "daemon/accounts/public_keys.hpp"
#include "daemon/accounts/social.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/lobby/pages/account/entry_forms.hpp"
#include "daemon/lobby/pages/account/mail_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/lobby/widgets/text_page.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "sql/store/accounts/browser_logins.hpp"
#include "sql/store/accounts/emails.hpp"
#include "sql/store/games/retention.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

using Answers = FormPage::Answers;

class AccountPage : public MenuPage {
 public:
  AccountPage(Session& lobby, Limiter& limiter)
      : MenuPage(lobby, "Account"), limiter_(limiter), account_(*lobby.account()) {}

  void on_shown() override {
    fetch(
        [account = account_](sql::Connection& database) {
          return std::tuple(
              in_good_standing(database, account), sql::credentials_of(database, account),
              sql::email_of(database, account), sql::browser_logins_of(database, account));
        },
        [this](auto found) {
          std::tie(account_, credentials_, email_, browsers_) = std::move(found);
        });
  }

 private:
  std::vector<Choice> choices() override {
    std::vector<Choice> menu{
        {'p', credentials_.password_hash.empty() ? "Set a password" : "Change the password", "",
         [this] { change_password(); }},
        {'r', "Make recovery codes", "each resets the password once",
         [this] { make_recovery_codes(); }},
        {'E', email_.empty() ? "Add an email address" : "Change the email address",
         email_.empty() ? "for a forgotten password" : email_, [this] { change_email(); }},
        {'w', account_.refuses_watchers ? "Allow watchers" : "Refuse watchers", "",
         [this] { toggle_watchers(); }},
        {'m', "Muted and blocked players", "", [this] { session().open(shuns_page(session())); }},
        {'o', "Mark this account as a bot",
         account_.is_bot ? "it is one" : "bots have their own boards", [this] { mark_as_bot(); }},
        {'e', "Export my data", "as a file: ssh NAME@HOST export", [this] { export_data(); }},
        {'P', "Remove my practice games", "those that have ended",
         [this] { remove_practice_games(); }},
        {'D', "Delete this account", "", [this] { delete_account(); }},
        {'S', "Screen reader",
         session().is_spoken() ? "turn it off" : "lines of text in place of a grid",
         [this] { session().set_spoken(!session().is_spoken()); }},
        {'a', "Add SSH keys", "", [this] { add_keys(); }}};
    for (const std::string& key : credentials_.public_keys) {
      menu.push_back({0, "Remove " + key_fingerprint(key), key.substr(0, key.find(' ')),
                      [this, key] { remove_key(key); }});
    }
    for (const sql::BrowserLogin& browser : browsers_) {
      menu.push_back({0,
                      browser.id == session().caller().browser_login ? "Log out this browser"
                                                                     : "Log out a browser",
                      moment_text(browser.used_at).substr(0, 10) + " from " + browser.address,
                      [this, id = browser.id] { log_out(id); }});
    }
    return menu;
  }

  /// Opens a form that first asks for any password, since a terminal may have been left unattended.
  void guarded(std::string title, std::vector<FormPage::Field> fields,
               const std::function<FormPage::FollowUp(sql::Connection&, const sql::Account&,
                                                      const std::string&)>& work) {
    const bool has_password = !credentials_.password_hash.empty();
    if (has_password) {
      fields.insert(fields.begin(), {"Current password", "", FormPage::Field::Kind::secret});
    }
    session().open(
        form(session(), {.title = std::move(title),
                         .fields = std::move(fields),
                         .admit = [this] { limiter_.count_login(session().caller().peer); },
                         .work =
                             [account = account_, work, has_password](sql::Connection& database,
                                                                      const Answers& answers) {
                               confirm_password(database, in_good_standing(database, account),
                                                has_password ? answers.front() : "");
                               return work(database, account, answers.back());
                             }}));
  }

  void change_password() {
    guarded("Password", with_new_password({}),
            [mark = session_id_of(session().caller())](auto& database, const auto& account,
                                                       const auto& password) {
              set_password(database, account, password);
              end_other_sessions(database, account, mark);
              return saying("Your password is changed.");
            });
  }

  void make_recovery_codes() {
    guarded("Recovery codes", {yes_field("New codes replace any that you have.")},
            [](auto& database, const auto& account, const auto&) -> FormPage::FollowUp {
              std::vector<std::string> lines{
                  "", " Keep these somewhere safe: they are not shown again. Each one sets a new",
                  " password once, under \"Forgotten password\" in the visitors' lobby.", ""};
              for (const std::string& code : renew_recovery_codes(database, account)) {
                lines.push_back("     " + code);
              }
              return [lines](Session& lobby) {
                lobby.open<TextPage>("Recovery codes", [lines](sql::Connection&) { return lines; });
              };
            });
  }

  void change_email() {
    guarded(
        "Email address",
        {{"Address", "It is used only to send you a recovery code. Leave it empty to remove it.",
          FormPage::Field::Kind::plain,
          [](const std::string& address) {
            if (!address.empty()) {
              check_email(address);
            }
          }}},
        [](auto& database, const auto& account, const auto& address) {
          sql::set_email(database, account, address);
          return saying(address.empty() ? "You have no email address here now."
                                        : "Your email address is saved.");
        });
  }

  void add_keys() {
    guarded("Add SSH keys",
            {{"Public keys", "Paste a .pub file, or several, and press Ctrl-D.",
              FormPage::Field::Kind::pasted, parse_public_keys}},
            [](auto& database, const auto& account, const auto& pasted) {
              const std::size_t count =
                  add_public_keys(database, account, parse_public_keys(pasted));
              return saying("New keys added: " + std::to_string(count) + '.');
            });
  }

  void remove_key(const std::string& key) {
    guarded("Remove an SSH key", {yes_field(key_fingerprint(key))},
            [key](auto& database, const auto& account, const auto&) {
              remove_public_key(database, account, key);
              return saying("That key is removed.");
            });
  }

  void log_out(std::int64_t browser) {
    perform([account = account_, browser](sql::Connection& database) {
      forget_browser(database, account, browser);
      return "That browser is logged out.";
    });
  }

  void toggle_watchers() {
    perform([account = account_](sql::Connection& database) {
      return set_refuses_watchers(database, account, !account.refuses_watchers);
    });
  }

  void mark_as_bot() {
    guarded("Mark as a bot",
            {yes_field("All its scores move to the bots' boards. Only an admin can undo this.")},
            [](auto& database, const auto& account, const auto&) {
              change_account(database, account, [](sql::Account& held) { held.is_bot = true; });
              return saying("This account is a bot now.");
            });
  }

  void export_data() {
    session().open<TextPage>("My data", [account = account_](sql::Connection& database) {
      return lines_of(sql::export_account(database, account));
    });
  }

  void remove_practice_games() {
    guarded("Remove my practice games", {yes_field("Their dumps and replays go for good.")},
            [](auto& database, const auto& account, const auto&) {
              return saying("Practice games removed: " +
                            std::to_string(sql::remove_practice_games_of(database, account)) + '.');
            });
  }

  void delete_account() {
    guarded("Delete this account",
            {yes_field("Its password, keys and mail go for good. Its games stay public, and nobody "
                       "can have its name again.")},
            [](auto& database, const auto& account, const auto&) {
              sql::delete_account(database, account);
              sql::send_notice(database, {sql::Notice::Kind::dismissal, account.name,
                                          "your account has been deleted"});
              return saying("");
            });
  }

  Limiter& limiter_;
  sql::Account account_;
  sql::Credentials credentials_;
  std::string email_;
  std::vector<sql::BrowserLogin> browsers_;
};

class KeyOffer : public MenuPage {
 public:
  explicit KeyOffer(Session& lobby) : MenuPage(lobby, "Remember your SSH key?") {}

 private:
  std::vector<std::string> preamble() const override {
    return {"Your SSH client has proved that it holds this key:", "",
            key_fingerprint(session().caller().proved_key), "",
            "With it on your account, that client needs no password."};
  }

  std::vector<Choice> choices() override {
    return {{'n', "Not now", "", [this] { session().go_back(); }},
            {'y', "Remember it", "", [this] { remember(); }}};
  }

  void remember() {
    fetch(
        [caller = session().caller()](sql::Connection& database) {
          return add_public_keys(database, *caller.account, {caller.proved_key});
        },
        [this](std::size_t) {
          session().say("Your key is remembered.");
          session().go_back();
        });
  }
};

}  // namespace

std::unique_ptr<Page> account_page(Session& session, Limiter& limiter) {
  return std::make_unique<AccountPage>(session, limiter);
}

std::unique_ptr<Page> key_offer(Session& session) { return std::make_unique<KeyOffer>(session); }

}  // namespace gloam::daemon
