#include "daemon/tournaments/audit/checks/rewinds.hpp"

#include <fmt/core.h>

#include <iterator>

namespace gloam::daemon {

bool spans_a_round(const StartedGame& started, const Chain& chain) {
  const auto first = chain.rounds.upper_bound(started.start->index);
  return started.result != nullptr && first != chain.rounds.end() &&
         first->first < started.result->index;
}

std::string objection_to_rewinding(const StartedGame& started, const Chain& chain,
                                   const protocol::Replay& replay) {
  const protocol::LogProofs& proofs = replay.proofs.value();
  if (proofs.start != *started.start || proofs.result != *started.result) {
    return "the start or result in the file's proofs is not the ledger's";
  }
  if (!spans_a_round(started, chain)) {
    return "";
  }
  const ChainRound& first = chain.rounds.upper_bound(started.start->index)->second;
  const ChainRound& last = std::prev(chain.rounds.lower_bound(started.result->index))->second;
  if (proofs.start.fields.number("round") >= first.number || proofs.last_round != last.number) {
    return fmt::format("the file's proofs leave out some of the rounds {} to {}", first.number,
                       last.number);
  }
  for (const auto& [number, round] : proofs.rounds) {
    const auto own = chain.rounds.find(round.entry.index);
    if (number >= first.number &&
        (own == chain.rounds.end() || own->second.hash != round.entry.hash())) {
      return fmt::format("round {} in the file's proofs is not the ledger's", number);
    }
  }
  return protocol::objection_to_history(replay.setup, replay.log, proofs);
}

}  // namespace gloam::daemon
