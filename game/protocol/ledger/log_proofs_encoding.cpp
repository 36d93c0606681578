#include <limits>

#include "game/protocol/ledger/log_proofs.hpp"

namespace gloam::protocol {
namespace {

std::int64_t read_signed_number(Reader& in) {
  return static_cast<std::int64_t>(in.number(std::numeric_limits<std::int64_t>::max()));
}

/// `key` is the previous entry's key. An entry with the same key does not write it again.
void write_proof_entry(Writer& out, const LedgerEntry& entry, Bytes32& key) {
  out.number(entry.index);
  out.number(entry.time);
  out.text(entry.kind);
  out.text(entry.fields.encode());
  out.raw(view(entry.previous));
  const bool is_same_key =
      std::exchange(key, entry.signature.public_key) == entry.signature.public_key;
  out.text(is_same_key ? "" : view(key));
  out.text(entry.signature.bytes);
}

LedgerEntry read_proof_entry(Reader& in, Bytes32& key) {
  LedgerEntry entry;
  entry.index = read_signed_number(in);
  entry.time = read_signed_number(in);
  entry.kind = in.text();
  entry.fields = Fields::decode(in.text());
  entry.previous = to_bytes32(in.raw(sizeof(Bytes32)));
  if (const std::string_view new_key = in.text(); !new_key.empty()) {
    key = to_bytes32(new_key);
  }
  entry.signature = {key, std::string(in.text())};
  return entry;
}

void write_tree_proof(Writer& out, const TreeProof& proof) {
  out.number(proof.path.size());
  for (const Hash16& hash : proof.path) {
    out.raw(view(hash));
  }
  out.number(proof.event_count);
  out.byte(proof.other ? 1 : 0);
  if (proof.other) {
    out.raw(view(proof.other->position));
    out.raw(view(proof.other->value));
  }
}

TreeProof read_tree_proof(Reader& in) {
  const auto next_hash = [&] { return to_hash16(in.raw(sizeof(Hash16))); };
  TreeProof proof;
  proof.path.resize(in.number(deepest_tree));
  for (Hash16& hash : proof.path) {
    hash = next_hash();
  }
  proof.event_count = in.number32();
  if (in.byte() != 0) {
    proof.other = {.position = next_hash(), .value = next_hash()};
  }
  return proof;
}

}  // namespace

std::string encode_log_proofs(const LogProofs& proofs) {
  Writer out;
  Bytes32 key{};
  write_proof_entry(out, proofs.start, key);
  write_proof_entry(out, proofs.result.value(), key);
  out.number(proofs.last_round);
  out.number(proofs.key_changes.size());
  for (const LedgerEntry& change : proofs.key_changes) {
    write_proof_entry(out, change, key);
  }
  for (const auto& [number, round] : proofs.rounds) {
    write_proof_entry(out, round.entry, key);
    write_tree_proof(out, round.proof);
  }
  return out.take();
}

LogProofs decode_log_proofs(std::string_view bytes) {
  constexpr std::uint64_t most_key_changes = 100'000;
  Reader in(bytes);
  Bytes32 key{};
  LogProofs proofs;
  proofs.start = read_proof_entry(in, key);
  proofs.result = read_proof_entry(in, key);
  proofs.last_round = read_signed_number(in);
  for (std::uint64_t left = in.number(most_key_changes); left > 0; --left) {
    proofs.key_changes.push_back(read_proof_entry(in, key));
  }
  while (!in.empty()) {
    RoundProof round{.entry = read_proof_entry(in, key), .proof = read_tree_proof(in)};
    const std::int64_t number = round.entry.fields.number("round");
    proofs.rounds.emplace(number, std::move(round));
  }
  return proofs;
}

}  // namespace gloam::protocol
