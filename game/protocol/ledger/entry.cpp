#include "game/protocol/ledger/entry.hpp"

#include <fmt/core.h>

namespace gloam::protocol {

Bytes32 LedgerEntry::hash() const {
  return digest_parts({"gloam ledger entry", std::to_string(index), std::to_string(time), kind,
                       fields.encode(), view(previous), view(signature.public_key)});
}

std::string objection_to_link(const LedgerEntry* before, const LedgerEntry& entry) {
  if (!is_valid(entry.signature, entry.hash())) {
    return "its signature does not match its contents";
  }
  if (before == nullptr) {
    return entry.index < 1 || (entry.index == 1) != (entry.previous == Bytes32{})
               ? "only entry 1 may begin the chain, and it must"
               : "";
  }
  if (entry.index < 1 || entry.index - 1 != before->index) {
    return fmt::format("it follows entry {}, so entries are missing or out of order",
                       before->index);
  }
  if (entry.previous != before->hash()) {
    return fmt::format("it does not hold the hash of entry {}, so the chain is broken",
                       before->index);
  }
  if (entry.time < before->time) {
    return fmt::format("its time is before that of entry {}", before->index);
  }
  if (entry.kind == "unrank" && before->kind != "restore" && before->kind != "unrank") {
    return "it unranks a game, which only a restore may do";
  }
  const std::string due_key = before->kind == "key" ? before->fields.text("next_key")
                                                    : to_hex(before->signature.public_key);
  if (to_hex(entry.signature.public_key) != due_key) {
    return fmt::format("it is signed by the key {}, which is not the ledger's key at that point",
                       fingerprint(entry.signature.public_key));
  }
  return "";
}

std::string receipt_for(const LedgerEntry& entry) {
  return fmt::format("{}-{}", entry.index, to_hex(entry.hash()).substr(0, 32));
}

}  // namespace gloam::protocol
