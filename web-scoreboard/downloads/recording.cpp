#include "web-scoreboard/downloads/recording.hpp"

#include "sql/connection/connection.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

std::string bounded_recording(const daemon::Sandbox& sandbox, const daemon::Engine& engine,
                              const protocol::Setup& setup, const protocol::Log& log,
                              daemon::Recording format, const std::stop_token& gone,
                              const RecordingBounds& bounds) {
  const auto deadline = std::chrono::steady_clock::now() + bounds.time;
  const auto refusal = [&](const std::string& cause) {
    return HttpError(422, "the recording " + cause +
                              "; download replay.gloam and run: gloam replay FILE --format " +
                              (format == daemon::Recording::ttyrec ? "ttyrec" : "asciicast"));
  };
  std::string recording;
  daemon::export_recording(sandbox, engine, setup, log, format, [&](std::string_view bytes) {
    if (gone.stop_requested()) {
      throw sql::Abandoned();
    }
    if (recording.size() + bytes.size() > bounds.bytes) {
      throw refusal("is too large to make here");
    }
    if (std::chrono::steady_clock::now() >= deadline) {
      throw refusal("takes too long to make here");
    }
    recording += bytes;
  });
  return recording;
}

}  // namespace gloam::web
