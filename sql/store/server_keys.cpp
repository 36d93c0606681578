#include "sql/store/server_keys.hpp"

#include "sql/store/ledger.hpp"

namespace gloam::sql {

std::string lasting_secret(Connection& database, const std::string& purpose,
                           std::string_view candidate) {
  const auto find = [&] {
    return database.run("select secret from server_keys where purpose = $1", {purpose});
  };
  Rows found = find();
  if (found.empty()) {
    database.run("insert into server_keys (purpose, secret) values ($1, $2) on conflict do nothing",
                 {purpose, Binary{candidate}});
    found = find();
  }
  return found.at(0).bytes("secret");
}

void replace_secret(Connection& database, const std::string& purpose, std::string_view secret) {
  database.run(R"(
    insert into server_keys (purpose, secret) values ($1, $2)
    on conflict (purpose) do update set secret = $2, created_at = now())",
               {purpose, Binary{secret}});
}

protocol::SigningKey signing_key(Connection& database) {
  return protocol::SigningKey(protocol::to_bytes32(
      lasting_secret(database, "signing", protocol::view(protocol::random_bytes32()))));
}

std::vector<protocol::Bytes32> signing_keys(Connection& database) {
  // In this order, a rotation between the two reads loses no key.
  const protocol::Bytes32 current = signing_key(database).public_key();
  const Rows retired =
      database.run("select public_key from ledger where kind = 'key' order by index");
  std::vector<protocol::Bytes32> keys;
  keys.reserve(retired.size() + 1);
  for (const Row& row : retired) {
    keys.push_back(protocol::to_bytes32(row.bytes("public_key")));
  }
  keys.push_back(current);
  return keys;
}

protocol::LedgerEntry rotate_signing_key(Connection& database) {
  const protocol::Bytes32 secret = protocol::random_bytes32();
  Transaction transaction(database);
  protocol::LedgerEntry entry = append_entry(
      database, "key", {{"next_key", protocol::to_hex(protocol::SigningKey(secret).public_key())}});
  database.run("update server_keys set secret = $1, created_at = now() where purpose = 'signing'",
               {Binary{protocol::view(secret)}});
  transaction.commit();
  return entry;
}

}  // namespace gloam::sql
