#include "sql/connection/url_check.hpp"

#include <libpq-fe.h>

#include <memory>
#include <ranges>
#include <stdexcept>
#include <string_view>

namespace gloam::sql {
namespace {

/// In a list of hosts, only the path of a socket can hold an @, and an abstract one begins with it.
bool names_hosts(std::string_view list) {
  for (const auto part : std::views::split(list, ',')) {
    const std::string_view host(part.begin(), part.end());
    if (!host.starts_with('/') && host.find('@', 1) != std::string_view::npos) {
      return false;
    }
  }
  return true;
}

bool is_read_as_meant(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) {
    // libpq treats text that is neither a URL nor `name=value` pairs as a database's name.
    return url.find_first_of(":@=/ ") == std::string::npos;
  }
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    const std::string_view name = option->keyword;
    const std::string_view value = option->val != nullptr ? option->val : "";
    if ((name == "port" && value.find_first_not_of("0123456789,") != std::string_view::npos) ||
        (name == "host" && !names_hosts(value)) ||
        (name == "dbname" && value.find('@') != std::string_view::npos) ||
        (name != "password" && value.find("password=") != std::string_view::npos)) {
      return false;
    }
  }
  return true;
}

}  // namespace

void check_database_url(const std::string& url, std::string_view setting) {
  if (!is_read_as_meant(url)) {
    throw std::runtime_error(
        std::string(setting) +
        " is malformed, and is not repeated since it may hold a password: write "
        "postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for @, %2F for / and %25 for % in the "
        "password, or libpq's name=value pairs set apart by spaces");
  }
}

}  // namespace gloam::sql
