#pragma once

#include <cstdint>
#include <string>

#include "game/protocol/replay/signature.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::protocol {

/// One line of the public ledger. docs/reference/ledger.md is the reference.
struct LedgerEntry {
  /// Indexes count from 1, without gaps.
  std::int64_t index = 0;
  /// In Unix seconds. It is never earlier than the previous entry's time.
  std::int64_t time = 0;
  std::string kind;
  /// The fields hold only printable ASCII and line feeds.
  Fields fields;
  /// The hash of the entry before, or zeros.
  Bytes32 previous{};
  /// The signature of `hash()`.
  Signature signature;

  /// Hashes all the members above, except the signature's bytes.
  Bytes32 hash() const;
  bool operator==(const LedgerEntry&) const = default;
};

/// Returns what is wrong, or an empty string if the entry's signature is good and its index, time,
/// hash and key follow from `before`. `before` may be null.
std::string objection_to_link(const LedgerEntry* before, const LedgerEntry& entry);

/// Returns `INDEX-` and the first 32 hexadecimal digits of the hash, for a player to keep.
std::string receipt_for(const LedgerEntry& entry);

/// One JSON object on one line, without a line feed. Reading throws FormatError.
std::string entry_as_json(const LedgerEntry& entry);
LedgerEntry entry_from_json(std::string_view json);

}  // namespace gloam::protocol
