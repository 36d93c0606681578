#pragma once

#include "game/protocol/replay/replay_file.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// Returns the setup with its secret seed. Give it only to an engine, and never to a user.
protocol::Setup secret_setup(Connection& database, const GameSummary& game);

/// The game must have ended.
std::string dump_of(Connection& database, const GameSummary& game);

/// The game must have ended, but need not be revealed. Never give the result to a user.
protocol::Replay secret_replay(Connection& database, const GameSummary& game);

/// Like `secret_replay`, with the proofs that the log was never rewound, which take longer.
protocol::Replay secret_replay_with_proofs(Connection& database, const GameSummary& game);

/// The signed replay file. Empty until the game is revealed.
std::optional<std::string> replay_file_of(Connection& database, const GameSummary& game);

}  // namespace gloam::sql
