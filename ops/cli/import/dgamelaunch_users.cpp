#include "ops/cli/import/dgamelaunch_users.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <memory>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::ops {
namespace {

std::vector<OldUser> users_in_database(const std::filesystem::path& path) {
  constexpr int admin_flag = 1;
  constexpr int login_lock_flag = 2;
  constexpr int patience_ms = 10'000;  // dgamelaunch may still be running
  sqlite3* opened = nullptr;
  const int opening =
      sqlite3_open_v2(absolute(path).c_str(), &opened, SQLITE_OPEN_READONLY, nullptr);
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(opened, sqlite3_close);
  const auto require = [&](int outcome, int expected) {
    if (outcome != expected) {
      throw std::runtime_error(fmt::format("cannot read dgamelaunch's accounts in {}: {}",
                                           path.string(), sqlite3_errmsg(opened)));
    }
  };
  require(opening, SQLITE_OK);
  sqlite3_busy_timeout(opened, patience_ms);
  sqlite3_stmt* prepared = nullptr;
  require(sqlite3_prepare_v2(
              opened, "select id, username, password, flags, email from dglusers order by id", -1,
              &prepared, nullptr),
          SQLITE_OK);
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> query(prepared,
                                                                         sqlite3_finalize);
  const auto text = [&](int column) {
    const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(prepared, column));
    return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(prepared, column));
  };
  std::vector<OldUser> users;
  int step = SQLITE_ROW;
  while ((step = sqlite3_step(prepared)) == SQLITE_ROW) {
    const int flags = sqlite3_column_int(prepared, 3);
    users.push_back({.place = fmt::format("row {}", sqlite3_column_int64(prepared, 0)),
                     .name = text(1),
                     .password_hash = text(2),
                     .is_admin = (flags & admin_flag) != 0,
                     .is_locked = (flags & login_lock_flag) != 0,
                     .email = text(4)});
  }
  require(step, SQLITE_DONE);
  return users;
}

OldUser user_in_line(std::string_view line) {
  const auto take_field = [&] {
    const std::string_view field = line.substr(0, line.find(':'));
    line.remove_prefix(std::min(line.size(), field.size() + 1));
    return std::string(daemon::trimmed(field));
  };
  if (std::ranges::count(line, ':') < 3) {
    return {.fault = "it is not NAME:EMAIL:PASSWORD:ENVIRONMENT"};
  }
  OldUser user{.name = take_field()};
  user.email = take_field();
  user.password_hash = take_field();
  return user;
}

std::vector<OldUser> users_in_flat_file(std::string_view text) {
  std::vector<OldUser> users;
  int number = 0;
  for (const std::string& line : daemon::lines_of(daemon::without_byte_order_mark(text))) {
    ++number;
    if (!daemon::trimmed(line).empty()) {
      users.push_back(user_in_line(line));
      users.back().place = fmt::format("line {}", number);
    }
  }
  return users;
}

}  // namespace

std::vector<OldUser> read_dgamelaunch_users(const std::filesystem::path& path) {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  const std::string contents = daemon::read_file(path, most_bytes);
  if (contents.starts_with("SQLite format 3")) {
    return users_in_database(path);
  }
  std::vector<OldUser> users = users_in_flat_file(contents);
  if (contents.find('\0') != std::string::npos ||
      std::ranges::count(users, "", &OldUser::fault) == 0) {
    throw std::runtime_error(path.string() +
                             " is neither a SQLite database nor ASCII or UTF-8 text with lines of "
                             "NAME:EMAIL:PASSWORD:ENVIRONMENT");
  }
  return users;
}

}  // namespace gloam::ops
