#pragma once

#include <chrono>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "sql/connection/parameter.hpp"
#include "sql/connection/rows.hpp"

struct pg_conn;

namespace gloam::sql {

/// The message is one line. A statement that threw may still have been committed.
class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Nobody waits for the work any longer.
class Abandoned : public std::exception {
 public:
  const char* what() const noexcept override { return "the request was given up"; }
};

/// Only text that is fixed at compile time can be a statement.
struct Statement {
  consteval Statement(const char* literal) : text(literal) {}
  const char* text;
};

/// A blocking connection for one thread. It connects when needed, and again after a loss.
class Connection {
 public:
  /// Takes a URL, or libpq's `name=value` form. Of several hosts it uses the primary. `settings` is
  /// run each time that it connects.
  explicit Connection(std::string url, Statement settings = "")
      : url_(std::move(url)), settings_(settings) {}

  /// Has statements run elsewhere, for a process with no login. It supports only `run`.
  using Relay = std::function<Rows(const char* text, std::span<const Parameter> parameters)>;
  static Connection through(Relay relay);

  Rows run(Statement statement, std::initializer_list<Parameter> parameters = {});
  /// Runs what came from another process's relay. Only the role limits what it can do.
  Rows run_relayed(const std::string& text, std::span<const Parameter> parameters);
  /// Runs several statements, with no parameters and practically no time limit.
  void run_script(Statement script);

  /// Returns the payloads that came on the channel within the time. Listening starts with the
  /// first call. What is sent while the connection is lost is missed, so a loss always throws.
  std::vector<std::string> notifications(Statement listen, std::chrono::milliseconds patience);

  bool has_other_hosts() const;

  /// Once the token is stopped, `run` throws Abandoned.
  void abandon_on(std::stop_token unwanted) { unwanted_ = std::move(unwanted); }

 private:
  friend class Bulk;
  friend class Transaction;
  using Clock = std::chrono::steady_clock;

  /// A prepared statement is known by the address of its text.
  Rows run_text(const char* text, std::span<const Parameter> parameters);
  void ensure_open();
  bool await(short events, Clock::time_point deadline) const;
  Rows collect(int was_sent, std::chrono::seconds patience);
  [[noreturn]] void fail(const std::string& cause);

  std::string url_;
  Statement settings_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_{nullptr, nullptr};
  std::map<const char*, std::string> prepared_;
  Relay relay_;
  std::set<std::string> relayed_texts_;
  std::stop_token unwanted_;
  bool is_listening_ = false;
  bool is_in_transaction_ = false;
};

/// Rolls back unless committed.
class Transaction {
 public:
  explicit Transaction(Connection& connection);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Connection& connection_;
};

}  // namespace gloam::sql
