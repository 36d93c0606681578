#include "daemon/accounts/other_sessions.hpp"

#include <functional>

#include "sql/connection/dialling.hpp"

namespace gloam::daemon {

std::string session_id_of(const Caller& caller) {
  const std::string place = std::to_string(reinterpret_cast<std::uintptr_t>(&caller));
  return std::to_string(std::hash<std::string>()(sql::session_name() + ' ' + place));
}

void end_other_sessions(sql::Connection& database, const sql::Account& account,
                        const std::string& own_session_id) {
  sql::send_notice(database, {sql::Notice::Kind::password_changed, account.name, own_session_id});
}

}  // namespace gloam::daemon
