#pragma once

#include "game/protocol/replay/replay_file.hpp"
#include "sql/store/games/game_lists.hpp"

namespace gloam::sql {

/// Returns the setup with its secret seed, and the name under which the game began. Give it only to
/// an engine, and never to a user.
protocol::Setup secret_setup(Connection& database, const GameSummary& game);

/// Returns the dump of an ended game as it is shown, with no name that has been hidden.
std::string dump_of(Connection& database, const GameSummary& game);

/// Returns the dump as the engine wrote it. Never give it to a user.
std::string stored_dump_of(Connection& database, const GameSummary& game);

/// The game must have ended, but need not be revealed. Never give the result to a user.
protocol::Replay secret_replay(Connection& database, const GameSummary& game);

/// Like `secret_replay`, with the proofs that the log was never rewound, which take longer.
protocol::Replay secret_replay_with_proofs(Connection& database, const GameSummary& game);

/// The signed replay file. Empty until the game is revealed.
std::optional<std::string> replay_file_of(Connection& database, const GameSummary& game);

}  // namespace gloam::sql
