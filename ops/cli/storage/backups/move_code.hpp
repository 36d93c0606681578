#pragma once

#include <filesystem>
#include <string>

#include "daemon/base/system/descriptor.hpp"

namespace gloam::ops {

// A move loses nothing if its backup is restored once. So the backup names its destination by a
// code, which that data folder holds until it has been used.

/// The data folder's code. One is made if it has none.
std::string issue_move_code(const std::filesystem::path& data_folder);

/// Returns the code trimmed and in lower case. Throws if it is mistyped.
std::string checked_move_code(std::string_view typed);

/// The code that a data folder holds. Make it before root is given up.
class ExpectedMove {
 public:
  explicit ExpectedMove(const std::filesystem::path& data_folder);

  /// Empty if there is none.
  const std::string& code() const { return code_; }
  void use_up() const;

 private:
  daemon::Descriptor file_;
  std::string code_;
};

}  // namespace gloam::ops
