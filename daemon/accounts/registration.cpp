#include "daemon/accounts/registration.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/log_events.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/accounts/logins.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/accounts/names.hpp"

namespace gloam::daemon {

void check_name_is_open(sql::Connection& database, const std::string& name) {
  if (!sql::is_registration_open(database)) {
    throw Refusal("registration is closed for now");
  }
  // The operator can give these out, with `gloam user add`.
  if (protocol::lists("admin administrator gloam moderator operator root server",
                      lower_case(name))) {
    throw Refusal("the name " + in_quotes(name) + " is kept for those who run the server");
  }
  if (const auto owner = account_for_login(database, name)) {
    const bool is_in_use = !owner->is_deleted && lower_case(owner->name) == lower_case(name);
    throw Refusal("the name " + (is_in_use ? in_quotes(owner->name) + " is taken"
                                           : in_quotes(name) + " is retired"));
  }
  if (sql::is_name_forbidden(database, name)) {
    throw Refusal("the name " + in_quotes(name) + " is not allowed here");
  }
}

sql::Account register_visitor(sql::Connection& database, const Peer& peer, const std::string& name,
                              const std::string& password) {
  check_name(name);
  check_name_is_open(database, name);
  sql::Account account = register_account(database, name, password, {});
  log_event(LogLevel::info, "registered", {{"address", peer.text()}, {"player", account.name}});
  sql::add_login(database, account, {.address = peer.text(), .method = "registration"});
  return account;
}

}  // namespace gloam::daemon
