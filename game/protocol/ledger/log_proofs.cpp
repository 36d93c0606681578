#include "game/protocol/ledger/log_proofs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <span>

#include "game/protocol/ledger/game_entries.hpp"

namespace gloam::protocol {
namespace {

std::string objection_to_ends(const Setup& setup, const Log& log, const LogProofs& proofs) {
  const LedgerEntry& start = proofs.start;
  if (start.kind != "start" || start.fields.text("action_commitment") != commit_to(setup).action) {
    return fmt::format("the game is not the one that entry {} of the ledger starts", start.index);
  }
  if (!proofs.result) {
    return "";
  }
  const LedgerEntry& result = *proofs.result;
  if (result.kind != "result" || result.fields.number("game") != setup.id ||
      result.fields.text("log_hash") != log_hash_of(log)) {
    return fmt::format("the log is not the one whose hash is in entry {} of the ledger",
                       result.index);
  }
  // A result that an earlier release wrote has no `round` field.
  if (result.fields.has("round") && result.fields.number("round") != proofs.last_round) {
    return fmt::format("the proofs do not end at the round that entry {} names", result.index);
  }
  return "";
}

std::string objection_to_signatures(const LogProofs& proofs, const std::optional<Bytes32>& signer) {
  std::set<std::string> keys{signer ? to_hex(*signer) : ""};
  for (const LedgerEntry& change : std::views::reverse(proofs.key_changes)) {
    if (change.kind == "key" && keys.contains(change.fields.text("next_key")) &&
        is_valid(change.signature, change.hash())) {
      keys.insert(to_hex(change.signature.public_key));
    }
  }
  std::vector<const LedgerEntry*> entries{&proofs.start};
  if (proofs.result) {
    entries.push_back(&*proofs.result);
  }
  for (const auto& [number, round] : proofs.rounds) {
    entries.push_back(&round.entry);
  }
  for (const LedgerEntry* const entry : entries) {
    if (!is_valid(entry->signature, entry->hash()) ||
        (signer && !keys.contains(to_hex(entry->signature.public_key)))) {
      return fmt::format(
          "entry {} of the ledger, in the game's proofs, is not signed by the server",
          entry->index);
    }
  }
  return "";
}

std::string objection_to_rounds(const Setup& setup, const Log& log, const LogProofs& proofs) {
  const Hash16 salt = log_salt(setup);
  Hash16 log_hash{};
  std::size_t hashed = 0;
  for (const auto& [number, round] : proofs.rounds) {
    const std::size_t count = round.proof.event_count;
    if (count > hashed && count <= log.size()) {
      log_hash =
          extend_log_hash(log_hash, encode_events(std::span(log).subspan(hashed, count - hashed)));
      hashed = count;
    }
    if ((count != 0 && count != hashed) ||
        !leads_to_root(round.proof, number, salt, log_hash, round.entry.fields.text("root"))) {
      return fmt::format(
          "the log does not pass through the commitment in entry {} of the ledger, so it was "
          "rewound, or its proof was changed",
          round.entry.index);
    }
  }
  return "";
}

constexpr std::size_t random_action_bytes = 24;

Bytes32 with_promise(Bytes32 action_key) {
  const Bytes32 check =
      digest_parts({"gloam log proofs", view(action_key).substr(0, random_action_bytes)});
  std::copy_n(check.begin(), action_key.size() - random_action_bytes,
              action_key.begin() + random_action_bytes);
  return action_key;
}

}  // namespace

std::int64_t widest_span(std::int64_t round) {
  constexpr std::int64_t limit = 1024;
  return std::min(round & -round, limit);
}

std::int64_t visit_needed_rounds(const LogProofs& proofs,
                                 const std::function<const RoundProof*(std::int64_t)>& find) {
  const std::int64_t before_start = std::max<std::int64_t>(proofs.start.fields.number("round"), 0);
  for (std::int64_t number = proofs.last_round; number > before_start;) {
    const RoundProof* const round = find(number);
    if (round == nullptr || round->entry.kind != "logs" ||
        round->entry.fields.number("round") != number) {
      return number;
    }
    if (round->proof.event_count == 0) {
      number -=
          std::clamp<std::int64_t>(round->entry.fields.number("span"), 1, widest_span(number));
      continue;
    }
    // The next round is needed too, because it was signed before a later round could sum it up
    // falsely.
    if (number < proofs.last_round && find(number + 1) == nullptr) {
      return number + 1;
    }
    --number;
  }
  return 0;
}

std::string objection_to_history(const Setup& setup, const Log& log, const LogProofs& proofs,
                                 const std::optional<Bytes32>& signer) {
  const std::int64_t missing = visit_needed_rounds(proofs, [&](std::int64_t number) {
    const auto found = proofs.rounds.find(number);
    return found == proofs.rounds.end() ? nullptr : &found->second;
  });
  if (missing != 0) {
    return fmt::format(
        "the proof for round {} of the ledger's commitments is missing, so the log may have been "
        "rewound",
        missing);
  }
  std::string objection = objection_to_ends(setup, log, proofs);
  objection = objection.empty() ? objection_to_signatures(proofs, signer) : objection;
  return objection.empty() ? objection_to_rounds(setup, log, proofs) : objection;
}

Seed seed_that_promises_proofs() {
  Seed seed = random_seed();
  seed.action = with_promise(seed.action);
  return seed;
}

bool promises_proofs(const Seed& seed) { return with_promise(seed.action) == seed.action; }

}  // namespace gloam::protocol
