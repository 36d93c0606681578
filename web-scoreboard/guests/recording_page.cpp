#include "web-scoreboard/guests/recording_page.hpp"

#include <fmt/core.h>

#include "daemon/viewing/replay/recording_source.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "web-scoreboard/frame/frame.hpp"
#include "web-scoreboard/guests/guest_views.hpp"
#include "web-scoreboard/replay/moment.hpp"
#include "web-scoreboard/replay/replay_session.hpp"
#include "web-scoreboard/replay/speeds.hpp"

namespace gloam::web {
namespace {

/// An imported recording takes seconds and much memory when it is first played, as an export does.
daemon::Limiter::Ticket ticket_to_convert(const Call& call, const sql::GuestRecording& recording) {
  return daemon::needs_converting(call.database, recording) ? call.admit_export() : nullptr;
}

/// A page can read the reason of a close, but not of a refused handshake.
Response socket_that_closes(const std::string& reason) {
  return {.open = [reason](Socket& socket) {
    socket.close(reason);
    return std::make_unique<SocketUser>();
  }};
}

}  // namespace

Response recording_page(const Call& call) {
  call.request.query.allow_only({"frame"});
  const auto start = call.request.query.number("frame", 0, latest_moment);
  const sql::GuestRecording recording = named_recording(call);
  const Frame frame{
      .title = fmt::format("Recording of {} in {}", recording.player, recording.title),
      .description = fmt::format("Watch {} play {}.", recording.player, recording.title),
      .section = "guests",
      .styles = {"styles/screen.css", "styles/replay.css", "styles/guests.css"},
      .scripts = {"scripts/recording.js"},
      .is_wide = true};
  return page(call, frame, "guests/recording",
              recording_view(recording)
                  .set("frame", start ? std::to_string(*start) : "")
                  .set("is_recording", true)
                  .set("step", "frame")
                  .set("speeds", replay_speed_views()));
}

Response recording_vacancy(const Call& call) {
  call.request.query.allow_only({});
  const sql::GuestRecording recording = named_recording(call);
  call.admit_replay();
  ticket_to_convert(call, recording);
  return {.content_type = "text/plain; charset=utf-8",
          .body = "There is room for this recording.\n",
          .headers = {{"Cache-Control", "no-store"}}};
}

Response recording_socket(const Call& call) {
  call.request.query.allow_only({"step"});
  const auto start = call.request.query.number("step", 0, latest_moment).value_or(0);
  const sql::GuestRecording about = named_recording(call);
  const auto ticket = std::make_shared<daemon::Limiter::Ticket>(call.admit_replay());
  const auto recording = std::make_shared<daemon::PlayableRecording>();
  const daemon::Limiter::Ticket place = ticket_to_convert(call, about);
  try {
    if (place) {
      call.fetch(daemon::FileRequest::Kind::converted_recording, std::to_string(about.id));
    }
    *recording = daemon::playable_recording(call.database, about);
  } catch (const daemon::Refusal& refusal) {
    return socket_that_closes(refusal.what());
  } catch (const protocol::FormatError& error) {
    return socket_that_closes(error.what());
  }
  return {.open = [workers = call.workers(), recording, ticket, start](Socket& socket) {
    return std::make_unique<ReplaySession>(
        workers.loop(), socket,
        std::make_unique<daemon::RecordingSource>(workers, std::move(*recording),
                                                  static_cast<int>(start)),
        std::move(*ticket));
  }};
}

}  // namespace gloam::web
