#include "web-scoreboard/node/node_channel.hpp"

#include <sys/socket.h>

#include <limits>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/packing.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

void NodeChannel::tell(const daemon::SiteMessage& message) const {
  daemon::send_message(channel_, daemon::packed(message));
}

daemon::Descriptor NodeChannel::open(const daemon::SiteMessage& request) const {
  auto [near_end, far_end] = daemon::socket_pair("cannot reach the server");
  daemon::send_message(channel_, daemon::packed(request), far_end.get());
  return std::move(near_end);
}

sql::Connection NodeChannel::connect(bool is_browsing) const {
  return sql::Connection::through(
      [this, is_browsing, socket = std::make_shared<daemon::Descriptor>()](
          const char* text, std::span<const sql::Parameter> parameters) {
        daemon::RelayedStatement statement{text};
        for (const auto& [value, is_binary] : parameters) {
          statement.values.push_back({value, is_binary});
        }
        if (!*socket) {
          *socket = open(daemon::DatabaseRequest{is_browsing});
        }
        daemon::send_frame(socket->get(), daemon::packed(statement));
        const auto frame =
            daemon::receive_frame(socket->get(), std::numeric_limits<std::size_t>::max());
        if (!frame) {
          *socket = daemon::Descriptor();
          throw sql::DatabaseError(
              "cannot reach the database: the server did not relay the statement");
        }
        const auto result = daemon::unpacked<daemon::RelayedResult>(*frame);
        if (result.error) {
          throw sql::DatabaseError(*result.error);
        }
        return sql::decode_rows(result.rows);
      });
}

std::string NodeChannel::fetch(const daemon::FileRequest& request,
                               const std::stop_token& gone) const {
  const daemon::Descriptor socket = open(request);
  const std::stop_callback on_gone(gone, [&socket] { shutdown(socket.get(), SHUT_RDWR); });
  const daemon::LocalMessage answer = daemon::receive_message(socket.get(), 4096);
  if (gone.stop_requested()) {
    throw sql::Abandoned();
  }
  if (answer.bytes.empty()) {
    throw HttpError(503, "the server is busy; try again in a moment");
  }
  const auto failure = daemon::unpacked<std::optional<daemon::Failure>>(answer.bytes);
  if (!failure) {
    return daemon::read_memory_file(answer.descriptor);
  }
  if (failure->is_refusal) {
    throw daemon::Refusal(failure->message);
  }
  if (failure->is_outage) {
    throw sql::DatabaseError(failure->message);
  }
  throw HttpError(failure->is_busy ? 429 : 500, failure->message);
}

}  // namespace gloam::web
