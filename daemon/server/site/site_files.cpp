#include "daemon/server/site/site_files.hpp"

#include <sys/socket.h>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/audit/make_bundle.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/game_records.hpp"

namespace gloam::daemon {

void SiteFiles::serve(const FileRequest& request, Descriptor socket) {
  const int number = socket.get();
  Order& order =
      orders_by_socket_.try_emplace(number, workers_.loop(), std::move(socket)).first->second;
  order.watch.when_readable([this, number] { orders_by_socket_.erase(number); });
  const bool is_quick =
      request.kind == FileRequest::Kind::replay || request.kind == FileRequest::Kind::engine;
  workers_.on_behalf_of({request.peer})
      .during(order.lifetime)
      .run(
          is_quick ? Lane::downloads : Lane::exports,
          [this, request](sql::Connection& database) {
            return std::make_shared<Descriptor>(memory_file(make(database, request)));
          },
          order.lifetime.guard([this, number](const std::shared_ptr<Descriptor>& file) {
            finish(number, std::nullopt, file->get());
          }),
          order.lifetime.guard(
              [this, number](const Failure& failure) { finish(number, failure, -1); }));
}

std::string SiteFiles::make(sql::Connection& database, const FileRequest& request) const {
  const std::int64_t id = protocol::parse_integer(request.subject).value_or(0);
  switch (request.kind) {
    case FileRequest::Kind::replay:
      if (const auto game = sql::find_game(database, id); game && game->revealed) {
        return sql::replay_file_of(database, *game).value();
      }
      break;
    case FileRequest::Kind::verifier:
      if (!verifier_.empty()) {
        return verifier_;
      }
      break;
    case FileRequest::Kind::bundle:
      return make_bundle(database, request.subject);
    case FileRequest::Kind::engine:
      if (const auto engine = archive_.find(database, request.subject)) {
        return std::string(engine->image->program());
      }
      break;
    case FileRequest::Kind::converted_recording:
      try {
        convert_recording(database, visible_recording(database, id, std::nullopt), convert_ttyrec_);
      } catch (const protocol::FormatError& error) {
        throw Refusal(error.what());
      }
      return "";
  }
  throw Refusal("there is no public file of " + in_quotes(request.subject));
}

void SiteFiles::finish(int socket, const std::optional<Failure>& failure, int file) {
  send_message(socket, packed(failure), file, MSG_DONTWAIT);
  orders_by_socket_.erase(socket);
}

}  // namespace gloam::daemon
