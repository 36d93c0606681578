#include "daemon/lobby/pages/account/entry_forms.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/credentials.hpp"
#include "daemon/accounts/other_sessions.hpp"
#include "daemon/accounts/password_login.hpp"
#include "daemon/accounts/registration.hpp"
#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/emails.hpp"
#include "sql/store/accounts/moderation.hpp"

namespace gloam::daemon {
namespace {

FormPage::FollowUp logging_in(const sql::Account& account, const std::string& greeting) {
  return [account, greeting](Session& session) {
    session.set_account(account);
    session.say(greeting);
    session.refresh();
  };
}

Task counting_login(Session& session, Limiter& limiter) {
  return [&session, &limiter] { limiter.count_login(session.caller().peer); };
}

}  // namespace

std::vector<FormPage::Field> with_new_password(std::vector<FormPage::Field> fields) {
  using Kind = FormPage::Field::Kind;
  fields.push_back(
      {"Password", "A new one, of at least 6 characters.", Kind::secret, check_password});
  fields.push_back({"Password again", "", Kind::repeated_secret});
  return fields;
}

FormPage::Field player_field(std::string label) {
  return {.label = std::move(label), .look_up = existing_account};
}

std::unique_ptr<Page> registration_form(Session& session, Limiter& limiter,
                                        const std::string& reserved_name) {
  return form(
      session,
      {.title = "Register",
       .fields =
           with_new_password({{.label = "Name",
                               .hint = "2 to 20 letters, digits, _ or -. Everyone will see it.",
                               .check =
                                   [login = reserved_name](std::string_view name) {
                                     check_name(name);
                                     check_not_for_visitors(name, login);
                                   },
                               .look_up = check_name_is_open}}),
       .admit = [&session, &limiter] { limiter.count_registration(session.caller().peer); },
       .work =
           [peer = session.caller().peer](sql::Connection& database,
                                          const FormPage::Answers& answers) {
             const sql::Account account = register_visitor(database, peer, answers[0], answers[1]);
             return logging_in(
                 account, "Welcome. Next time, ssh as " + answers[0] + " to come straight here.");
           }});
}

std::unique_ptr<Page> login_form(Session& session, Limiter& limiter) {
  return form(session, {.title = "Log in",
                        .fields = {{"Name"}, {"Password", "", FormPage::Field::Kind::secret}},
                        .admit = counting_login(session, limiter),
                        .is_login = true,
                        .work = [peer = session.caller().peer, &limiter](
                                    sql::Connection& database, const FormPage::Answers& answers) {
                          const auto account = try_password(
                              database, limiter, {peer, "lobby", answers[0], answers[1]});
                          if (!account) {
                            throw Refusal("that name and password do not match");
                          }
                          return logging_in(*account, "");
                        }});
}

std::unique_ptr<Page> recovery_form(Session& session, Limiter& limiter) {
  return form(
      session,
      {.title = "Forgotten password",
       .fields = with_new_password(
           {{"Name"},
            {"Recovery code",
             "One that you saved, or that came by email. If you have none, ask an admin."}}),
       .admit = counting_login(session, limiter),
       .is_login = true,
       .work = [peer = session.caller().peer, mark = session_id_of(session.caller())](
                   sql::Connection& database, const FormPage::Answers& answers) {
         try {
           const sql::Account account =
               recover_account(database, answers[0], answers[1], answers[2]);
           end_other_sessions(database, account, mark);
           record_login(database, peer, "recovery_code", account);
           return logging_in(account, "Your password is changed, and that code is used up.");
         } catch (const Refusal&) {
           log_failed_login(peer, "recovery_code", account_named(database, answers[0]));
           throw;
         }
       }});
}

// The answer is the same for every name, so that it tells nobody who has an address.
std::unique_ptr<Page> email_code_form(Session& session, Limiter& limiter) {
  return form(
      session,
      {.title = "Email me a code",
       .fields = {{"Name", "A recovery code goes to the address that you gave under Account."}},
       .admit = counting_login(session, limiter),
       .work = [](sql::Connection& database, const FormPage::Answers& answers) {
         if (const auto account = account_for_login(database, answers[0])) {
           sql::ask_for_recovery_email(database, *account);
         }
         return saying("If that account has an address, a code is on its way. Use it under f.");
       }});
}

std::unique_ptr<Page> practice_form(Session& session, const std::string& mode) {
  return form(session, {.title = "Try a seed",
                        .fields = {{.label = "Seed",
                                    .hint = "Any words. The same ones give the same game.",
                                    .check = check_seed_text}},
                        .work = [mode](sql::Connection&, const FormPage::Answers& answers) {
                          return [mode, text = answers[0]](Session& lobby) {
                            lobby.play({.mode = mode, .seed_text = text});
                          };
                        }});
}

}  // namespace gloam::daemon
