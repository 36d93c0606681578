#include "sql/connection/bulk.hpp"

#include <libpq-fe.h>
#include <poll.h>

namespace gloam::sql {
namespace {

/// This applies to each row or piece, and not to the whole copy.
constexpr std::chrono::seconds copy_timeout{120};
/// This applies to a statement over a whole table.
constexpr std::chrono::hours table_timeout{24};

}  // namespace

void Bulk::run(const std::string& script) {
  connection_.ensure_open();
  connection_.collect(PQsendQuery(handle(), script.c_str()), table_timeout);
}

void Bulk::copy_out(const std::string& statement,
                    const std::function<void(std::string_view)>& take) {
  begin_copy(statement);
  while (true) {
    char* bytes = nullptr;
    const int count = PQgetCopyData(handle(), &bytes, 1);
    const std::unique_ptr<char, void (*)(void*)> row(bytes, PQfreemem);
    if (count < 0) {
      break;
    }
    if (count == 0) {
      exchange(POLLIN);
      continue;
    }
    try {
      take({row.get(), static_cast<std::size_t>(count)});
    } catch (...) {
      connection_.handle_.reset();
      throw;
    }
  }
  connection_.collect(1, table_timeout);
}

void Bulk::copy_in(const std::string& statement, const std::function<std::string()>& next) {
  begin_copy(statement);
  try {
    for (std::string piece = next(); !piece.empty(); piece = next()) {
      if (PQputCopyData(handle(), piece.data(), static_cast<int>(piece.size())) != 1) {
        connection_.fail(PQerrorMessage(handle()));
      }
      flush();
    }
  } catch (...) {
    connection_.handle_.reset();
    throw;
  }
  connection_.collect(PQputCopyEnd(handle(), nullptr) == 1 ? 1 : 0, table_timeout);
}

void Bulk::begin_copy(const std::string& statement) {
  connection_.ensure_open();
  if (PQsendQuery(handle(), statement.c_str()) == 0) {
    connection_.fail(PQerrorMessage(handle()));
  }
  flush();
  while (PQisBusy(handle()) != 0) {
    exchange(POLLIN);
  }
  const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQgetResult(handle()), PQclear);
  if (const ExecStatusType status = PQresultStatus(result.get());
      status != PGRES_COPY_IN && status != PGRES_COPY_OUT) {
    const char* const cause = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
    connection_.handle_.reset();
    throw DatabaseError(std::string("the database refused: ") +
                        (cause != nullptr ? cause : "no cause is given"));
  }
}

void Bulk::exchange(short events) {
  if (!connection_.await(events, Connection::Clock::now() + copy_timeout)) {
    connection_.fail("no answer in " + std::to_string(copy_timeout.count()) + " seconds");
  }
  if (PQconsumeInput(handle()) == 0) {
    connection_.fail(PQerrorMessage(handle()));
  }
}

void Bulk::flush() {
  int unsent = PQflush(handle());
  for (; unsent > 0; unsent = PQflush(handle())) {
    exchange(POLLIN | POLLOUT);
  }
  if (unsent < 0) {
    connection_.fail(PQerrorMessage(handle()));
  }
}

}  // namespace gloam::sql
