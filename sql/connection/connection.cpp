#include "sql/connection/connection.hpp"

#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "sql/connection/dialling.hpp"

namespace gloam::sql {
namespace {

constexpr std::chrono::seconds statement_timeout{20};
/// How often a connection that gets no answer asks whether another host has become the primary.
constexpr std::chrono::seconds failover_check_period{3};

// An asynchronous commit could lose a key that was shown. The time-out frees the locks of a node
// that froze in a transaction. JIT compilation takes longer than any statement here runs. The
// server must notice a client that has vanished, or has given up waiting for a lock.
constexpr const char* session_settings = R"(
  select set_config('synchronous_commit', 'on', false)
  where current_setting('synchronous_commit') = 'off';
  select set_config('client_connection_check_interval', '2s', false) where version() ~ 'linux';
  set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3;
  set client_min_messages = warning;
  set jit = off;
  set idle_in_transaction_session_timeout = '10s')";

/// A prepared statement did not run, because a migration has changed the columns of its result.
class StalePlanError : public DatabaseError {
 public:
  using DatabaseError::DatabaseError;
};

std::string first_line(std::string_view message) {
  return std::string(message.substr(0, message.find('\n')));
}

/// libpq gives a line for each host that it tried, and indents its hints.
std::string causes_in(std::string_view message) {
  std::string causes;
  while (!message.empty()) {
    const std::string line = first_line(message);
    if (causes.empty() || line.starts_with("connection to server")) {
      causes.append(causes.empty() ? "" : "; ").append(line);
    }
    message.remove_prefix(std::min(message.size(), line.size() + 1));
  }
  return causes;
}

bool has_field(const PGresult* result, int field, std::string_view value) {
  const char* const found = PQresultErrorField(result, field);
  return found != nullptr && found == value;
}

// A commit whose wait for the standby is cancelled succeeds, with only a warning. The warning has
// no code of its own and its text is translated, so it is recognised by its source function.
void note_unreplicated_commit(void* flag, const PGresult* notice) {
  if (flag != nullptr && has_field(notice, PG_DIAG_SOURCE_FUNCTION, "SyncRepWaitForLSN")) {
    *static_cast<bool*>(flag) = true;
  }
}

}  // namespace

Connection Connection::through(Relay relay) {
  Connection connection("");
  connection.relay_ = std::move(relay);
  return connection;
}

Rows Connection::run(Statement statement, std::initializer_list<Parameter> parameters) {
  if (unwanted_.stop_requested()) {
    throw Abandoned();
  }
  return relay_ ? relay_(statement.text, parameters) : run_text(statement.text, parameters);
}

Rows Connection::run_relayed(const std::string& text, std::span<const Parameter> parameters) {
  constexpr std::size_t most_texts = 1000;
  if (relayed_texts_.size() == most_texts) {
    handle_.reset();  // The next connection prepares everything again.
    relayed_texts_.clear();
  }
  return run_text(relayed_texts_.insert(text).first->c_str(), parameters);
}

Rows Connection::run_text(const char* text, std::span<const Parameter> parameters) {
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
  const int count = static_cast<int>(values.size());
  ensure_open();
  // A stale plan would abort the transaction, so inside one a statement that may read every column
  // of a table is planned afresh.
  if (is_in_transaction_ && std::strchr(text, '*') != nullptr) {
    return collect(PQsendQueryParams(handle_.get(), text, count, nullptr, values.data(),
                                     lengths.data(), formats.data(), 0),
                   statement_timeout);
  }
  const auto execute = [&] {
    if (!prepared_.contains(text)) {
      const std::string name = "s" + std::to_string(prepared_.size());
      collect(PQsendPrepare(handle_.get(), name.c_str(), text, 0, nullptr), statement_timeout);
      prepared_[text] = name;
    }
    return collect(PQsendQueryPrepared(handle_.get(), prepared_[text].c_str(), count, values.data(),
                                       lengths.data(), formats.data(), 0),
                   statement_timeout);
  };
  try {
    return execute();
  } catch (const StalePlanError&) {
    if (is_in_transaction_) {
      handle_.reset();  // The next connection prepares everything again.
      throw;
    }
    run_script("deallocate all");
    prepared_.clear();
    return execute();
  }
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

bool Connection::has_other_hosts() const { return names_several_hosts(url_); }

void Connection::ensure_open() {
  // If the server closed this connection while it was idle, reading its last message reveals that.
  while (handle_ && await(POLLIN, Clock::now())) {
    if (PQconsumeInput(handle_.get()) == 0) {
      handle_.reset();
    }
  }
  if (handle_) {
    return;
  }
  if (is_in_transaction_ || is_listening_) {
    fail("the connection was lost");
  }
  prepared_.clear();
  handle_ = dial(url_);
  if (PQstatus(handle_.get()) != CONNECTION_OK) {
    fail(PQerrorMessage(handle_.get()));
  }
  PQsetnonblocking(handle_.get(), 1);
  const std::string settings = std::string(session_settings) + ';' + settings_.text;
  try {
    collect(PQsendQuery(handle_.get(), settings.c_str()), statement_timeout);
  } catch (const DatabaseError&) {
    handle_.reset();  // Otherwise the next statement would run without the settings.
    throw;
  }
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
    while (!await(events, std::min(deadline, Clock::now() + failover_check_period))) {
      const bool is_late = Clock::now() >= deadline;
      if (is_late || (has_new_primary(url_, handle) && !await(events, Clock::now()))) {
        url_ = with_host_last(url_, handle);
        fail(is_late ? "no answer in " + std::to_string(patience.count()) + " seconds"
                     : "it does not answer, and another host has become the primary");
      }
    }
    if (PQconsumeInput(handle) == 0) {
      fail(PQerrorMessage(handle));
    }
  };
  bool is_unreplicated = false;
  PQsetNoticeReceiver(handle, note_unreplicated_commit, &is_unreplicated);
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
    // libpq would return such a result for ever.
    if (const ExecStatusType status = PQresultStatus(next);
        !relayed_texts_.empty() && (status == PGRES_COPY_IN || status == PGRES_COPY_OUT)) {
      fail("a relayed statement may not copy");
    }
  }
  PQsetNoticeReceiver(handle, note_unreplicated_commit, nullptr);
  if (PQstatus(handle) != CONNECTION_OK) {
    fail(PQerrorMessage(handle));
  }
  if (is_unreplicated) {
    fail("a commit's wait for the standby was cancelled");
  }
  if (has_field(last.get(), PG_DIAG_SQLSTATE, "25006")) {  // read_only_sql_transaction
    fail("it no longer takes writes");
  }
  if (has_field(last.get(), PG_DIAG_SOURCE_FUNCTION, "RevalidateCachedQuery")) {
    throw StalePlanError("the database refused: its tables have just changed");
  }
  if (PQresultStatus(last.get()) == PGRES_FATAL_ERROR) {
    // The error's detail is left out, because it quotes the values of a row.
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
  is_listening_ = false;
  throw DatabaseError("cannot reach the database: " + causes_in(cause));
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
    connection_.handle_.reset();  // Closing the connection also rolls back.
  }
  connection_.is_in_transaction_ = false;
}

void Transaction::commit() {
  connection_.run("commit");
  connection_.is_in_transaction_ = false;
}

}  // namespace gloam::sql
