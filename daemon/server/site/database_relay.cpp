#include "daemon/server/site/database_relay.hpp"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/niceness.hpp"
#include "daemon/base/system/packing.hpp"
#include "daemon/server/site/site_messages.hpp"

namespace gloam::daemon {

namespace {

RelayedResult result_of(sql::Connection& database, const RelayedStatement& statement) {
  std::vector<sql::Parameter> parameters;
  for (const auto& [bytes, is_binary] : statement.values) {
    sql::Parameter& parameter = parameters.emplace_back(std::nullopt);
    parameter.value = bytes;
    parameter.is_binary = is_binary;
  }
  try {
    return {.rows = sql::encode_rows(database.run_relayed(statement.text, parameters))};
  } catch (const sql::DatabaseError& error) {
    return {.error = error.what()};
  }
}

}  // namespace

DatabaseRelay::DatabaseRelay(Descriptor socket, sql::Connection database)
    : socket_(std::move(socket)), database_(std::move(database)), thread_([this] { serve(); }) {}

DatabaseRelay::~DatabaseRelay() { shutdown(socket_.get(), SHUT_RDWR); }

void DatabaseRelay::serve() {
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, getpid()) + lowest_niceness);
  try {
    while (const auto frame = receive_frame(socket_.get(), most_site_message_bytes)) {
      send_frame(socket_.get(), packed(result_of(database_, unpacked<RelayedStatement>(*frame))));
    }
  } catch (const std::exception& error) {
    log_warning(std::string("a statement of the site's could not be relayed: ") + error.what());
  }
  shutdown(socket_.get(), SHUT_RDWR);
  has_ended_ = true;
}

}  // namespace gloam::daemon
