#include "daemon/accounts/browser_tokens.hpp"

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/password_login.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "sql/store/accounts/browser_logins.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

std::string hash_of_token(const std::string& token) {
  return protocol::to_hex(protocol::digest_parts({"gloam browser token", token}));
}

}  // namespace

RememberedBrowser remember_browser(sql::Connection& database, const Peer& peer,
                                   const sql::Account& account) {
  const std::string token = protocol::to_hex(protocol::random_bytes32());
  return {account, sql::add_browser_login(database, account, hash_of_token(token), peer.text()),
          token};
}

std::optional<RememberedBrowser> recognise_browser(sql::Connection& database, const Peer& peer,
                                                   const std::string& token) {
  const auto login = sql::use_browser_login(database, hash_of_token(token), peer.text());
  if (!login) {
    return std::nullopt;
  }
  const sql::Account account = in_good_standing(database, {.id = login->account_id});
  record_login(database, peer, "browser", account);
  return RememberedBrowser{account, login->id, token};
}

void forget_browser(sql::Connection& database, const sql::Account& account, std::int64_t id) {
  sql::remove_browser_login(database, account, id);
  sql::send_notice(database,
                   {sql::Notice::Kind::browser_forgotten, account.name, std::to_string(id)});
}

}  // namespace gloam::daemon
