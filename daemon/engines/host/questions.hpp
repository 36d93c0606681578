#pragma once

#include <span>
#include <vector>

#include "daemon/engines/host/engine.hpp"
#include "daemon/engines/host/engine_process.hpp"
#include "game/protocol/log/setup.hpp"

namespace gloam::daemon {

inline constexpr std::uint32_t events_per_question = 512;

/// `more` holds the engine's use and, for playing, the description of the terminal.
Question start_question(const protocol::Setup& setup, const protocol::Fields& more);

Question seek_question(const Engine& engine, const protocol::Fields& goal);
/// A guest game is slow to replay, so it seeks a piece at a time, and must be asked again.
bool is_still_seeking(const Engine& engine, const protocol::Reply& reply);

/// Splits the events, so that each piece has a short time limit and needs little memory.
std::vector<Question> history_questions(std::span<const protocol::Event> events,
                                        std::uint32_t piece_length = events_per_question);

}  // namespace gloam::daemon
