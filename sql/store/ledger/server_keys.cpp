#include "sql/store/ledger/server_keys.hpp"

#include "sql/store/ledger/ledger.hpp"

namespace gloam::sql {

std::optional<std::string> stored_secret(Connection& database, const std::string& purpose) {
  const Rows found = database.run("select secret from server_keys where purpose = $1", {purpose});
  return found.empty() ? std::nullopt : std::optional(found.front().bytes("secret"));
}

std::string ensure_secret(Connection& database, const std::string& purpose,
                          std::string_view candidate) {
  if (const auto secret = stored_secret(database, purpose)) {
    return *secret;
  }
  database.run("insert into server_keys (purpose, secret) values ($1, $2) on conflict do nothing",
               {purpose, Binary{candidate}});
  return stored_secret(database, purpose).value();
}

void forget_secret(Connection& database, const std::string& purpose) {
  database.run("delete from server_keys where purpose = $1", {purpose});
}

void replace_secret(Connection& database, const std::string& purpose, std::string_view secret) {
  database.run(R"(
    insert into server_keys (purpose, secret) values ($1, $2)
    on conflict (purpose) do update set secret = $2, created_at = now())",
               {purpose, Binary{secret}});
}

protocol::SigningKey signing_key(Connection& database) {
  return protocol::SigningKey(protocol::to_bytes32(
      ensure_secret(database, "signing", protocol::view(protocol::random_bytes32()))));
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

protocol::LedgerEntry hand_over_signing(Connection& database, const protocol::Bytes32& secret) {
  protocol::LedgerEntry entry = append_entry(
      database, "key", {{"next_key", protocol::to_hex(protocol::SigningKey(secret).public_key())}});
  replace_secret(database, "signing", protocol::view(secret));
  return entry;
}

protocol::LedgerEntry rotate_signing_key(Connection& database) {
  Transaction transaction(database);
  protocol::LedgerEntry entry = hand_over_signing(database, protocol::random_bytes32());
  transaction.commit();
  return entry;
}

std::optional<protocol::Bytes32> rotated_public_key(Connection& database) {
  const Ledger rotations = key_entries_after(database, 0);
  return rotations.empty() ? std::nullopt
                           : std::optional(protocol::to_bytes32(
                                 protocol::from_hex(rotations.back().fields.text("next_key"))));
}

}  // namespace gloam::sql
