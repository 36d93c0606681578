#include "sql/store/server_keys.hpp"

namespace gloam::sql {

std::string lasting_secret(Connection& database, const std::string& purpose,
                           std::string_view candidate) {
  database.run("insert into server_keys (purpose, secret) values ($1, $2) on conflict do nothing",
               {purpose, Binary{candidate}});
  return database.run("select secret from server_keys where purpose = $1", {purpose})
      .at(0)
      .bytes("secret");
}

protocol::SigningKey signing_key(Connection& database) {
  return protocol::SigningKey(protocol::to_bytes32(
      lasting_secret(database, "signing", protocol::view(protocol::random_bytes32()))));
}

}  // namespace gloam::sql
