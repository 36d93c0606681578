#include "game/protocol/ledger/game_entries.hpp"

#include "game/protocol/ledger/entry_text.hpp"

namespace gloam::protocol {

Fields start_entry_fields(const Setup& setup) {
  const Commitments commitments = commit_to(setup);
  return {{"game", std::to_string(setup.id)},
          {"player", setup.player},
          {"mode", setup.mode},
          {"ruleset", setup.ruleset},
          {"world_commitment", commitments.world},
          {"action_commitment", commitments.action}};
}

Fields result_entry_fields(std::int64_t game_id, const std::string& player, const Fields& result,
                           const Log& log) {
  constexpr std::size_t longest_outcome = 64;
  // A server stores these fields as numbers, so the engine's spelling of them must not matter.
  Fields kept = result;
  for (const char* name : {"score", "turns", "keys", "depth"}) {
    kept.set(name, result.number(name));
  }
  return {{"game", std::to_string(game_id)},
          {"player", player},
          {"outcome", entry_line(kept.text("outcome"), longest_outcome)},
          {"score", kept.text("score")},
          {"turns", kept.text("turns")},
          {"result_hash", to_hex(digest_parts({"gloam result", kept.encode()}))},
          {"log_hash", log_hash_of(log)}};
}

std::string log_hash_of(const Log& log) {
  return to_hex(digest_parts({"gloam log", encode_events(log)}));
}

}  // namespace gloam::protocol
