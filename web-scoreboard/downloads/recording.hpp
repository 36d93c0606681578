#pragma once

#include <chrono>
#include <stop_token>
#include <string>

#include "daemon/viewing/screens/exports.hpp"

namespace gloam::web {

/// What one download may cost. The bot's long descent is about 19 MB as an asciicast.
struct RecordingBounds {
  std::size_t bytes = 64 * 1024 * 1024;
  std::chrono::seconds time{60};
};

/// Starts an engine and waits for it. Throws an HttpError of 422 past either bound, and
/// sql::Abandoned once the client has gone.
std::string bounded_recording(const daemon::Sandbox& sandbox, const daemon::Engine& engine,
                              const protocol::Setup& setup, const protocol::Log& log,
                              daemon::Recording format, const std::stop_token& gone,
                              const RecordingBounds& bounds = {});

}  // namespace gloam::web
