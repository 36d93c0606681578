#pragma once

#include <memory>
#include <optional>
#include <string>

struct pg_conn;

namespace gloam::sql {

using Handle = std::unique_ptr<pg_conn, void (*)(pg_conn*)>;

/// What this process's connections are called in `pg_stat_activity`: `gloam PID@HOST`.
std::string session_name();

/// Connects to the first of the URL's hosts that takes writes. Check the handle for failure. A host
/// on another machine must have TLS, unless the URL has an `sslmode`.
Handle dial(const std::string& url);

bool names_several_hosts(const std::string& url);

/// The same URL with the host of `current` put last, so that it is tried last.
std::string with_host_last(const std::string& url, const pg_conn* current);

/// Whether another of the URL's hosts takes writes, and is not the same server by another name.
bool has_new_primary(const std::string& url, const pg_conn* current);

}  // namespace gloam::sql
