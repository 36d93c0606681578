#include "sql/connection/dialling.hpp"

#include <arpa/inet.h>
#include <libpq-fe.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <vector>

namespace gloam::sql {
namespace {

using DialOptions = std::map<std::string, std::string>;

/// Takes ownership of the list, and frees it.
DialOptions options_in_list(PQconninfoOption* list) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> owner(list, PQconninfoFree);
  DialOptions options;
  for (const auto* option = list; option != nullptr && option->keyword != nullptr; ++option) {
    if (option->val != nullptr) {
      options[option->keyword] = option->val;
    }
  }
  return options;
}

/// Returns no options for an unreadable URL. The attempt to connect reports that error.
DialOptions options_in_url(const std::string& url) {
  return options_in_list(PQconninfoParse(url.c_str(), nullptr));
}

std::string url_of_options(const DialOptions& options) {
  std::string url;
  for (const auto& [name, value] : options) {
    url.append(name).append("='");
    for (const char letter : value) {
      url.append(letter == '\'' || letter == '\\' ? "\\" : "").push_back(letter);
    }
    url.append("' ");
  }
  return url;
}

struct DialledHost {
  std::string host;
  std::string hostaddr;
  std::string port;
};

std::vector<std::string> split_at_commas(const std::string& list) {
  std::vector<std::string> parts(1);
  for (const char letter : list) {
    if (letter == ',') {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

/// A single port stands for every host.
std::vector<DialledHost> hosts_in(DialOptions options) {
  const auto names = split_at_commas(options["host"]);
  const auto addresses = split_at_commas(options["hostaddr"]);
  const auto ports = split_at_commas(options["port"]);
  std::vector<DialledHost> hosts(std::max(names.size(), addresses.size()));
  for (std::size_t index = 0; index < hosts.size(); ++index) {
    const auto entry = [&](const auto& list) { return list[std::min(index, list.size() - 1)]; };
    hosts[index] = {entry(names), entry(addresses), entry(ports)};
  }
  return hosts;
}

std::string url_with_hosts(DialOptions options, const std::vector<DialledHost>& hosts) {
  const auto set = [&](const char* name, std::string DialledHost::*part) {
    std::string list;
    for (const DialledHost& host : hosts) {
      list.append(&host == hosts.data() ? "" : ",").append(host.*part);
    }
    if (options.contains(name)) {
      options[name] = list;
    }
  };
  set("host", &DialledHost::host);
  set("hostaddr", &DialledHost::hostaddr);
  set("port", &DialledHost::port);
  return url_of_options(options);
}

bool is_host_of(const DialledHost& host, const pg_conn* connection) {
  return (host.host.empty() ? host.hostaddr : host.host) == PQhost(connection) &&
         (host.port.empty() || host.port == PQport(connection));
}

/// An empty name stands for libpq's usual socket.
bool names_this_machine(const std::string& host) {
  in_addr address{};
  return host.empty() || host.starts_with('/') || host.starts_with('@') || host == "localhost" ||
         host == "::1" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 && ntohl(address.s_addr) >> 24 == 127);
}

// libpq's own default, `prefer`, goes on in the clear if anybody on the way asks it to. An empty
// mode leaves the choice to the environment or to a service file.
const char* default_ssl_mode(const std::string& url) {
  DialOptions options = options_in_url(url);
  if (options.contains("service") || std::getenv("PGSSLMODE") != nullptr) {
    return "";
  }
  DialOptions defaults = options_in_list(PQconndefaults());
  if (defaults["sslmode"] != "prefer") {
    return "";
  }
  options.merge(defaults);
  const auto is_local = [](const DialledHost& host) {
    return names_this_machine(host.host) && names_this_machine(host.hostaddr);
  };
  return std::ranges::all_of(hosts_in(options), is_local) ? "" : "require";
}

/// Also returns false if the server does not answer promptly.
bool lacks_backend(pg_conn* connection, int process) {
  constexpr int patience_ms = 2000;
  const std::string number = std::to_string(process);
  const char* const value = number.c_str();
  PQsendQueryParams(connection, R"(
    select from pg_stat_activity
    where pid = $1 and pid <> pg_backend_pid()
      and application_name = current_setting('application_name'))",
                    1, nullptr, &value, nullptr, nullptr, 0);
  pollfd entry{.fd = PQsocket(connection), .events = POLLIN};
  while (PQisBusy(connection) != 0) {
    if (poll(&entry, 1, patience_ms) <= 0 || PQconsumeInput(connection) == 0) {
      return false;
    }
  }
  const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQgetResult(connection), PQclear);
  return PQresultStatus(result.get()) == PGRES_TUPLES_OK && PQntuples(result.get()) == 0;
}

}  // namespace

std::string session_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return "gloam " + std::to_string(getpid()) + '@' + host.data();
}

Handle dial(const std::string& url) {
  const std::string name = session_name();
  // What the URL says wins over the entries before it. A machine that has vanished is given up
  // within about ten seconds, even while the connection is idle.
  const std::array<const char*, 11> names{"connect_timeout",
                                          "fallback_application_name",
                                          "target_session_attrs",
                                          "keepalives_idle",
                                          "keepalives_interval",
                                          "keepalives_count",
                                          "tcp_user_timeout",
                                          "sslmode",
                                          "dbname",
                                          "client_encoding",
                                          nullptr};
  const std::array<const char*, 11> values{
      "5",     name.c_str(),          "read-write", "4",    "2",    "3",
      "10000", default_ssl_mode(url), url.c_str(),  "UTF8", nullptr};
  return {PQconnectdbParams(names.data(), values.data(), 1), PQfinish};
}

bool names_several_hosts(const std::string& url) {
  return hosts_in(options_in_url(url)).size() > 1;
}

std::string with_host_last(const std::string& url, const pg_conn* current) {
  const DialOptions options = options_in_url(url);
  std::vector<DialledHost> hosts = hosts_in(options);
  if (hosts.size() == 1) {
    return url;
  }
  std::ranges::stable_partition(hosts,
                                [&](const auto& host) { return !is_host_of(host, current); });
  return url_with_hosts(options, hosts);
}

bool has_new_primary(const std::string& url, const pg_conn* current) {
  DialOptions options = options_in_url(url);
  std::vector<DialledHost> others = hosts_in(options);
  if (others.size() == 1) {
    return false;
  }
  std::erase_if(others, [&](const auto& host) { return is_host_of(host, current); });
  if (others.empty()) {
    return false;
  }
  options["connect_timeout"] = "2";
  options["target_session_attrs"] = "read-write";
  const Handle other = dial(url_with_hosts(options, others));
  return PQstatus(other.get()) == CONNECTION_OK &&
         lacks_backend(other.get(), PQbackendPID(current));
}

}  // namespace gloam::sql
