#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gloam::ops {

struct OldUser {
  /// Such as `line 3` or `row 3`.
  std::string place;
  /// Why the rest is unknown, if it is.
  std::string fault;
  std::string name;
  std::string password_hash;
  bool is_admin = false;
  bool is_locked = false;
};

/// From dgamelaunch's SQLite database or its flat file, in their order. Throws if it is neither.
std::vector<OldUser> read_dgamelaunch_users(const std::filesystem::path& path);

}  // namespace gloam::ops
