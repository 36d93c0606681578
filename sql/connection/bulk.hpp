#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// Work on whole tables, in the transaction that a connection has open. Its statements name
/// tables, so they cannot be fixed at compile time: take their text from PostgreSQL's catalogue.
class Bulk {
 public:
  explicit Bulk(Connection& connection) : connection_(connection) {}

  void run(const std::string& script);
  /// Runs `COPY ... TO STDOUT`, a row at a time. If `take` throws, the connection is closed.
  void copy_out(const std::string& statement, const std::function<void(std::string_view)>& take);
  /// Runs `COPY ... FROM STDIN` until `next` gives nothing. If it throws, the connection is closed.
  void copy_in(const std::string& statement, const std::function<std::string()>& next);

 private:
  pg_conn* handle() const { return connection_.handle_.get(); }
  void begin_copy(const std::string& statement);
  void exchange(short events);
  void flush();

  Connection& connection_;
};

}  // namespace gloam::sql
