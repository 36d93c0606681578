#include "sql/connection/connection.hpp"

#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <cerrno>

namespace gloam::sql {
namespace {

constexpr std::chrono::seconds statement_patience{20};

// A commit that is not waited for could lose a key that was shown. The time-out frees the locks
// of a node that froze in a transaction. Compiling a statement takes longer than any here runs.
constexpr const char* session_settings = R"(
  select set_config('synchronous_commit', 'on', false)
  where current_setting('synchronous_commit') = 'off';
  set jit = off;
  set idle_in_transaction_session_timeout = '10s')";

std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

}  // namespace

Rows Connection::run(Statement statement, std::initializer_list<Parameter> parameters) {
  std::vector<const char*> values;
  std::vector<int> lengths;
  std::vector<int> formats;
  for (const auto& [value, is_binary] : parameters) {
    if (value && !is_binary && value->find('\0') != std::string::npos) {
      throw DatabaseError("text cannot hold a NUL character");
    }
    values.push_back(value ? value->c_str() : nullptr);
    lengths.push_back(value ? static_cast<int>(value->size()) : 0);
    formats.push_back(is_binary ? 1 : 0);
  }
  ensure_open();
  if (!prepared_.contains(statement.text)) {
    const std::string name = "s" + std::to_string(prepared_.size());
    collect(PQsendPrepare(handle_.get(), name.c_str(), statement.text, 0, nullptr),
            statement_patience);
    prepared_[statement.text] = name;
  }
  return collect(PQsendQueryPrepared(handle_.get(), prepared_[statement.text].c_str(),
                                     static_cast<int>(values.size()), values.data(), lengths.data(),
                                     formats.data(), 0),
                 statement_patience);
}

void Connection::run_script(Statement script) {
  ensure_open();
  collect(PQsendQuery(handle_.get(), script.text), std::chrono::hours(24));
}

std::vector<std::string> Connection::notifications(Statement listen,
                                                   std::chrono::milliseconds patience) {
  ensure_open();
  if (!is_listening_) {
    run(listen);
    is_listening_ = true;
  }
  const auto deadline = Clock::now() + patience;
  std::vector<std::string> payloads;
  do {
    if (PQconsumeInput(handle_.get()) == 0) {
      fail(PQerrorMessage(handle_.get()));
    }
    while (PGnotify* notification = PQnotifies(handle_.get())) {
      payloads.emplace_back(notification->extra);
      PQfreemem(notification);
    }
  } while (payloads.empty() && await(POLLIN, deadline));
  return payloads;
}

void Connection::ensure_open() {
  // A server that went away while this connection was idle has left its farewell to be read.
  while (handle_ && await(POLLIN, Clock::now())) {
    if (PQconsumeInput(handle_.get()) == 0) {
      handle_.reset();
    }
  }
  if (handle_) {
    return;
  }
  if (is_in_transaction_) {
    fail("the connection was lost");
  }
  prepared_.clear();
  is_listening_ = false;
  // What the URL says wins over the entries before it.
  const std::array<const char*, 5> names{"connect_timeout", "fallback_application_name", "dbname",
                                         "client_encoding", nullptr};
  const std::array<const char*, 5> values{"5", "gloam", url_.c_str(), "UTF8", nullptr};
  handle_ = {PQconnectdbParams(names.data(), values.data(), 1), PQfinish};
  if (PQstatus(handle_.get()) != CONNECTION_OK) {
    fail(PQerrorMessage(handle_.get()));
  }
  PQsetNoticeProcessor(
      handle_.get(), [](void*, const char*) {}, nullptr);
  PQsetnonblocking(handle_.get(), 1);
  const std::string settings = std::string(session_settings) + ';' + settings_.text;
  collect(PQsendQuery(handle_.get(), settings.c_str()), statement_patience);
}

bool Connection::await(short events, Clock::time_point deadline) const {
  pollfd entry{.fd = PQsocket(handle_.get()), .events = events};
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    const int ready = poll(&entry, 1, static_cast<int>(std::max<std::int64_t>(left.count(), 0)));
    if (ready >= 0 || errno != EINTR) {
      return ready > 0;
    }
  }
}

Rows Connection::collect(int was_sent, std::chrono::seconds patience) {
  PGconn* const handle = handle_.get();
  const auto deadline = Clock::now() + patience;
  const auto wait = [&](short events) {
    if (!await(events, deadline)) {
      fail("no answer in " + std::to_string(patience.count()) + " seconds");
    }
    if (PQconsumeInput(handle) == 0) {
      fail(PQerrorMessage(handle));
    }
  };
  int unsent = was_sent == 0 ? -1 : PQflush(handle);
  for (; unsent > 0; unsent = PQflush(handle)) {
    wait(POLLIN | POLLOUT);
  }
  if (unsent < 0) {
    fail(PQerrorMessage(handle));
  }

  std::shared_ptr<PGresult> last;
  while (true) {
    while (PQisBusy(handle) != 0) {
      wait(POLLIN);
    }
    PGresult* const next = PQgetResult(handle);
    if (next == nullptr) {
      break;
    }
    last.reset(next, PQclear);
  }
  if (PQstatus(handle) != CONNECTION_OK) {
    fail(PQerrorMessage(handle));
  }
  if (PQresultStatus(last.get()) == PGRES_FATAL_ERROR) {
    // Not the detail, which quotes the values of a row.
    const char* const cause = PQresultErrorField(last.get(), PG_DIAG_MESSAGE_PRIMARY);
    throw DatabaseError("the database refused: " + first_line(cause != nullptr ? cause : ""));
  }
  Rows rows;
  for (int index = 0; index < PQntuples(last.get()); ++index) {
    rows.emplace_back(last, index);
  }
  return rows;
}

void Connection::fail(const std::string& cause) {
  handle_.reset();
  throw DatabaseError("cannot reach the database: " + first_line(cause));
}

Transaction::Transaction(Connection& connection) : connection_(connection) {
  connection_.run("begin isolation level read committed");
  connection_.is_in_transaction_ = true;
}

Transaction::~Transaction() {
  if (!connection_.is_in_transaction_) {
    return;
  }
  try {
    connection_.run("rollback");
  } catch (const std::exception&) {
    connection_.handle_.reset();  // which rolls back too
  }
  connection_.is_in_transaction_ = false;
}

void Transaction::commit() {
  connection_.run("commit");
  connection_.is_in_transaction_ = false;
}

}  // namespace gloam::sql
