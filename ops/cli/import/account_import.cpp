#include "ops/cli/import/account_import.hpp"

#include <fmt/core.h>

#include <map>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/emails.hpp"
#include "sql/store/accounts/imports.hpp"

namespace gloam::ops {
namespace {

constexpr const char* locked_there = "it was locked before the server moved";

class AccountImport {
 public:
  AccountImport(sql::Connection& database, std::string_view visitor_login)
      : database_(database), visitor_login_(visitor_login) {}

  void take(const OldUser& user, const PasswordChange& password) {
    try {
      check(user);
      const std::string& hash = password.wrapped;
      if (auto account = sql::add_account(database_, user.name, {.password_hash = hash})) {
        set_up_new_account(std::move(*account), user, hash);
      } else {
        bring_up_to_date(daemon::existing_account(database_, user.name), user, password);
      }
    } catch (const daemon::Refusal& refusal) {
      ++report_.refused;
      report_.owners.add(user.name, std::nullopt);
      remark(user, std::string("not taken: ") + refusal.what());
    }
  }

  const ImportReport& report() const { return report_; }

 private:
  void check(const OldUser& user) {
    if (!user.fault.empty()) {
      throw daemon::Refusal(user.fault);
    }
    if (!daemon::could_be_name(user.name)) {
      throw daemon::Refusal(
          "a name is 2 to 20 ASCII letters, digits, _ or -, and starts with a letter or a digit");
    }
    daemon::check_not_for_visitors(user.name, daemon::visitor_login);
    daemon::check_not_for_visitors(user.name, visitor_login_);
    // dgamelaunch ignores letter case too, and logs in the first that it finds.
    const auto [first, is_new] = places_.emplace(daemon::lower_case(user.name), user.place);
    if (!is_new) {
      throw daemon::Refusal(first->second + " has the same name");
    }
  }

  void set_up_new_account(sql::Account account, const OldUser& user, const std::string& hash) {
    ++report_.added;
    sql::mark_imported(database_, account);
    take_email(account, user);
    report_.owners.add(user.name, account);
    if (user.is_locked) {
      account.ban_reason = locked_there;
      sql::save_flags(database_, account);
    }
    remark_on_needs(account, user, hash);
  }

  // dgamelaunch demands an address, so many are made up.
  void take_email(const sql::Account& account, const OldUser& user) {
    try {
      daemon::check_email(user.email);
    } catch (const daemon::Refusal&) {
      return;
    }
    sql::set_email(database_, account, user.email);
  }

  // The remarks are repeated at every import, since the first import's report may be lost.
  void remark_on_needs(const sql::Account& account, const OldUser& user, const std::string& hash) {
    if (account.is_deleted) {
      return;
    }
    if (user.is_locked && account.ban_reason.empty()) {
      remark(user, "locked there, but not banned here; see: gloam admin ban " + user.name);
    }
    if (!user.is_locked && account.ban_reason == locked_there) {
      remark(user, "no longer locked there; see: gloam admin unban " + user.name);
    }
    if (hash.empty()) {
      remark(user,
             "taken with no password, since it has no hash that can be checked; see: gloam "
             "admin reset-password " +
                 user.name);
    }
    if (user.is_admin && !account.is_admin) {
      remark(user, "taken, but not as an admin; see: gloam admin promote " + user.name);
    }
  }

  void bring_up_to_date(const sql::Account& account, const OldUser& user,
                        const PasswordChange& password) {
    if (!sql::was_imported(database_, account)) {
      throw daemon::Refusal(
          "somebody has registered that name here; if they are the same, add: --adopt " +
          user.name);
    }
    report_.owners.add(user.name, account);
    const auto& [stored, hash] = password;
    const bool is_updated =
        !hash.empty() && sql::swap_password_hash(database_, account, stored, hash);
    ++(is_updated ? report_.updated : report_.unchanged);
    remark_on_needs(account, user, stored.empty() ? hash : stored);
  }

  void remark(const OldUser& user, const std::string& words) {
    report_.remarks.push_back(user.fault.empty() ? fmt::format("{}, {}: {}", user.place,
                                                               daemon::in_quotes(user.name), words)
                                                 : fmt::format("{}: {}", user.place, words));
  }

  sql::Connection& database_;
  std::string_view visitor_login_;
  /// Where each name, in lower case, was first seen.
  std::map<std::string, std::string> places_;
  ImportReport report_;
};

}  // namespace

ImportReport import_accounts(sql::Connection& database, const std::vector<OldUser>& users,
                             const std::vector<PasswordChange>& passwords,
                             std::string_view visitor_login) {
  AccountImport accounts(database, visitor_login);
  for (std::size_t index = 0; index < users.size(); ++index) {
    accounts.take(users[index], passwords.at(index));
  }
  return accounts.report();
}

}  // namespace gloam::ops
