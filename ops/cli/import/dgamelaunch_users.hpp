#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gloam::ops {

struct OldUser {
  /// Such as `line 3` or `row 3`.
  std::string place;
  /// Why the row could not be read. Empty if it could.
  std::string fault;
  std::string name;
  std::string password_hash;
  bool is_admin = false;
  bool is_locked = false;
  std::string email;
};

/// Reads dgamelaunch's SQLite database or flat file, in order. Throws if the file is neither.
std::vector<OldUser> read_dgamelaunch_users(const std::filesystem::path& path);

}  // namespace gloam::ops
