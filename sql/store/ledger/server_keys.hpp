#pragma once

#include <optional>

#include "game/protocol/ledger/entry.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

std::optional<std::string> stored_secret(Connection& database, const std::string& purpose);

/// The secret kept for this purpose. If there is none yet, `candidate` becomes it.
std::string ensure_secret(Connection& database, const std::string& purpose,
                          std::string_view candidate);

void replace_secret(Connection& database, const std::string& purpose, std::string_view secret);
void forget_secret(Connection& database, const std::string& purpose);

/// This key signs engines, replay files and the ledger. It can be rotated, so do not keep it.
protocol::SigningKey signing_key(Connection& database);

/// Every public key that the server has signed with, oldest first. The last is the current one.
std::vector<protocol::Bytes32> signing_keys(Connection& database);

/// Hands over to this signing key in the ledger, and forgets the old secret. Call it in a
/// transaction. Returns the entry.
protocol::LedgerEntry hand_over_signing(Connection& database, const protocol::Bytes32& secret);
/// Like `hand_over_signing`, but makes the new key and uses a transaction of its own.
protocol::LedgerEntry rotate_signing_key(Connection& database);

/// The public key that the latest rotation handed over to, if there was one. It reads no secret.
std::optional<protocol::Bytes32> rotated_public_key(Connection& database);

}  // namespace gloam::sql
