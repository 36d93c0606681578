#pragma once

#include "game/protocol/terminal/strokes.hpp"

namespace gloam::engine {

/// Reorders planned strokes to take fewer bytes still, going on from where the last paint left
/// `pen`. Returns where these leave it. It is too slow to do for each of a crowd of watchers.
protocol::Pen shorten_tour(std::vector<protocol::Stroke>& strokes, const protocol::Pen& pen);

}  // namespace gloam::engine
