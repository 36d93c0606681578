#pragma once

#include "daemon/base/system/refusal.hpp"
#include "daemon/tournaments/state/standings.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::daemon {

/// A tournament built entry by entry, with no database. It runs from second 1000 to second 2000.
struct ScriptedTournament {
  static constexpr protocol::Bytes32 secret{1, 2, 3};

  TournamentState state;
  std::map<std::int64_t, VerifiedGame> games;
  std::int64_t time = 500;
  std::int64_t entries = 0;

  /// `lines` are the rest of its file.
  explicit ScriptedTournament(std::string_view lines = "") {
    protocol::start_crypto();
    tell("rules", {{"text", rules_text(rules_from(lines))},
                   {"secret_commitment", commit_to_secret(secret)}});
  }

  static Rules rules_from(std::string_view lines) {
    return parse_rules(
        std::string("name = cup\nstart = in 1000\nend = in 2000\nmode = sprint\nruleset = r1\n")
            .append(lines),
        0);
  }

  void tell(const std::string& kind, protocol::Fields fields = {}) {
    if (!fields.has("tournament")) {
      fields.set("tournament", "cup");
    }
    state.apply({.index = entries + 1, .time = time, .kind = kind, .fields = fields});
    ++entries;
  }

  /// Returns why the entry is refused, or "" if it is taken.
  std::string objection(const std::string& kind, const protocol::Fields& fields = {}) {
    try {
      tell(kind, fields);
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
    return "";
  }

  std::string world_commitment() const {
    return protocol::commit_to({.seed = {.world = state.world_key(secret)}}).world;
  }

  void open() {
    time = 1000;
    tell("open", {{"world_commitment", world_commitment()}});
  }

  protocol::Fields game_fields(std::int64_t game_id, const std::string& player) const {
    return {{"game", std::to_string(game_id)},
            {"player", player},
            {"mode", "sprint"},
            {"ruleset", "r1"},
            {"world_commitment", world_commitment()}};
  }

  /// Opens and joins if need be. Returns the game's id.
  std::int64_t start(const std::string& player) {
    if (!state.has_opened()) {
      open();
    }
    if (!state.entrants().contains(player)) {
      tell("join", {{"player", player}});
    }
    const std::int64_t game_id = std::ssize(state.attempts()) + 1;
    tell("start", game_fields(game_id, player));
    return game_id;
  }

  VerifiedGame& finish(std::int64_t game_id, const std::string& outcome = "died",
                       std::int64_t score = 0, std::int64_t turns = 100) {
    tell("result", game_fields(game_id, state.attempts().at(game_id).player));
    return games[game_id] = {.result = {{"outcome", outcome},
                                        {"score", std::to_string(score)},
                                        {"turns", std::to_string(turns)}}};
  }

  VerifiedGame& play(const std::string& player, const std::string& outcome = "died",
                     std::int64_t score = 0, std::int64_t turns = 100) {
    return finish(start(player), outcome, score, turns);
  }

  Standings standings() const { return compute_standings(state, games); }
};

}  // namespace gloam::daemon
