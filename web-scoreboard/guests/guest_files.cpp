#include "web-scoreboard/guests/guest_files.hpp"

#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/viewing/recordings/recording.hpp"
#include "sql/store/guests/guest_logs.hpp"
#include "web-scoreboard/feeds/growing_file.hpp"
#include "web-scoreboard/frame/subjects.hpp"
#include "web-scoreboard/guests/guest_subjects.hpp"
#include "web-scoreboard/guests/harmless_text.hpp"

namespace gloam::web {

Response users_text_file(std::string_view bytes) {
  return {.content_type = "text/plain; charset=utf-8",
          .body = harmless_text(bytes),
          .headers = {{"Access-Control-Allow-Origin", "*"}}};
}

Response guest_log_file(const Call& call) {
  const sql::GuestGame game = named_guest_game(call, call.subject);
  const std::int64_t length = sql::guest_log_length(call.database, game.name);
  if (game.results_format.empty() && length == 0) {
    throw HttpError(404, game.name + " keeps no log of results");
  }
  return answer_growing_file(call.request, call.database,
                             {.content_type = "text/plain; charset=utf-8",
                              .length = length,
                              .breaks = sql::breaks_in_feed(call.database, "guests/" + game.name),
                              .read = [name = game.name](sql::Connection& database,
                                                         std::int64_t offset, std::int64_t count) {
                                return sql::read_guest_log(database, name, offset, count);
                              }});
}

Response guest_dump_file(const Call& call) {
  const sql::ListedResult result = named_guest_result(call);
  if (!result.has_dump) {
    throw HttpError(404, fmt::format("{} wrote no dump for result {}", result.game, result.id));
  }
  return users_text_file(sql::guest_dump(call.database, result.id));
}

Response guest_options_file(const Call& call) {
  const sql::Account account = named_player(call);
  if (account.is_deleted) {
    throw HttpError(404, "the account " + daemon::in_quotes(account.name) + " has been deleted");
  }
  const sql::GuestGame game = named_guest_game(call, call.detail);
  if (!game.has_options) {
    throw HttpError(404, game.name + " has no options file");
  }
  return users_text_file(sql::guest_options_of(call.database, account.id, game.name).contents);
}

Response guest_ttyrec_file(const Call& call) {
  const sql::GuestRecording recording = named_recording(call);
  // The name needs no escaping, because a game's name has only letters, digits and hyphens.
  const std::string name = fmt::format("{}-{}.ttyrec", recording.game, recording.id);
  Response response{.content_type = "application/x-ttyrec",
                    .headers = {{"Content-Disposition", "attachment; filename=\"" + name + '"'},
                                {"Access-Control-Allow-Origin", "*"}},
                    .stream = Stream{}};
  if (!call.request.is_head) {
    // The ticket is held until the download ends, so that the limit on exports also bounds memory.
    response.held = call.admit_export();
    response.stream->piece = [reader = std::make_shared<daemon::TtyrecReader>(recording)](
                                 sql::Connection& database, std::int64_t /*offset*/) {
      return reader->next(database);
    };
  }
  return response;
}

}  // namespace gloam::web
