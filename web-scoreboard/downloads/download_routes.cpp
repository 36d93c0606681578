#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "daemon/play/secrecy.hpp"
#include "daemon/viewing/sharing/checking_commands.hpp"
#include "sql/store/games/game_records.hpp"
#include "web-scoreboard/downloads/recording.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/node/verifier_program.hpp"

namespace gloam::web {
namespace {

/// The name is not escaped, so it must not come from a user.
Response download(const std::string& type, const std::string& name,
                  const std::string& disposition = "attachment") {
  return {.content_type = type,
          .headers = {{"Content-Disposition", disposition + "; filename=\"" + name + '"'},
                      {"Cache-Control", "public, max-age=3600"},
                      {"Access-Control-Allow-Origin", "*"}}};
}

std::string download_name(const sql::GameSummary& game, const std::string& extension) {
  return "gloam-" + std::to_string(game.id) + extension;
}

daemon::Engine engine_to_download(const Call& call, const std::string& ruleset) {
  auto engine = daemon::is_ruleset_name(ruleset) ? call.site.archive.find(call.database, ruleset)
                                                 : std::nullopt;
  if (!engine) {
    throw HttpError(404, "there is no engine of ruleset " + daemon::in_quotes(ruleset) + " here");
  }
  return std::move(*engine);
}

Response download_dump(const Call& call) {
  const sql::GameSummary game = named_game(call);
  if (!game.has_ended()) {
    throw HttpError(404,
                    "game " + std::to_string(game.id) + " has not ended, so it has no dump yet");
  }
  if (const auto withholding = sql::withholding_of(call.database, game.id)) {
    throw HttpError(403, daemon::why_withheld(*withholding));
  }
  Response response = download("text/plain; charset=utf-8", download_name(game, ".txt"), "inline");
  response.body = daemon::with_checking_commands(
      sql::dump_of(call.database, game), call.request.origin, call.signing_key_fingerprint(), game);
  return response;
}

Response download_replay(const Call& call) {
  const sql::GameSummary game = named_revealed_game(call);
  Response response = download("application/octet-stream", download_name(game, ".gloam"));
  response.body = call.fetch(daemon::FileRequest::Kind::replay, std::to_string(game.id));
  return response;
}

Response download_recording(const Call& call, daemon::Recording format) {
  const sql::GameSummary game = named_revealed_game(call);
  Response response = format == daemon::Recording::ttyrec
                          ? download("application/x-ttyrec", download_name(game, ".ttyrec"))
                          : download("application/x-asciicast", download_name(game, ".cast"));
  if (call.request.is_head) {
    // Only running an engine would give the length.
    response.headers.emplace_back("Content-Length", "");
    return response;
  }
  const daemon::Engine engine = engine_to_download(call, game.ruleset);
  const protocol::Replay replay = sql::secret_replay(call.database, game);
  response.body = bounded_recording(call.site.archive.sandbox(), engine, replay.setup, replay.log,
                                    format, call.request.gone);
  return response;
}

Response download_ttyrec(const Call& call) {
  return download_recording(call, daemon::Recording::ttyrec);
}

Response download_asciicast(const Call& call) {
  return download_recording(call, daemon::Recording::asciicast);
}

std::string piece_of(std::string_view program, std::int64_t offset) {
  constexpr std::size_t piece_bytes = 128 * 1024;
  return std::string(program.substr(static_cast<std::size_t>(offset), piece_bytes));
}

Response download_verifier(const Call& call) {
  const std::string_view program = call.site.verifier.bytes();
  Response response = download("application/octet-stream", "gloam-verify");
  response.headers.emplace_back("Gloam-Architecture", daemon::machine_architecture());
  response.stream = Stream{.length = std::ssize(program),
                           .piece = [program](sql::Connection& /*database*/, std::int64_t offset) {
                             return piece_of(program, offset);
                           }};
  return response;
}

// It streams from the one shared image, so a slow client holds no copy and needs no export ticket.
Response download_engine(const Call& call) {
  const daemon::Engine engine = engine_to_download(call, call.subject);
  const auto& image = engine.image;
  Response response = download("application/octet-stream", "gloam-engine-" + call.subject);
  response.headers.emplace_back("Gloam-Engine-Hash", image->hash());
  response.headers.emplace_back("Gloam-Architecture", daemon::machine_architecture());
  response.headers.emplace_back("Gloam-Built-As", daemon::built_as(engine));
  response.stream = Stream{.length = std::ssize(image->program()),
                           .piece = [image](sql::Connection& /*database*/, std::int64_t offset) {
                             return piece_of(image->program(), offset);
                           }};
  return response;
}

}  // namespace

Routes download_routes() {
  return {{"/games/*/dump.txt", download_dump},
          {"/games/*/replay.gloam", download_replay, Lane::downloads},
          {"/games/*/replay.ttyrec", download_ttyrec, Lane::exports},
          {"/games/*/replay.cast", download_asciicast, Lane::exports},
          {"/engines/*", download_engine, Lane::downloads},
          {"/download/gloam-verify", download_verifier, Lane::downloads}};
}

}  // namespace gloam::web
