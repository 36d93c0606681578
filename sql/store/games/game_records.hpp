#pragma once

#include "game/protocol/replay/replay_file.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// The setup with its secret seed: for an engine, and never for a user.
protocol::Setup secret_setup(Connection& database, const GameSummary& game);

/// Of an ended game.
std::string dump_of(Connection& database, const GameSummary& game);

/// Of an ended game, revealed or not: for the verifier, and never for a user.
protocol::Replay secret_replay(Connection& database, const GameSummary& game);

/// The same, with the proofs that its log was never rewound, which take longer to gather.
protocol::Replay secret_replay_with_proofs(Connection& database, const GameSummary& game);

/// The signed replay file. Empty until the game is revealed.
std::optional<std::string> replay_file_of(Connection& database, const GameSummary& game);

}  // namespace gloam::sql
