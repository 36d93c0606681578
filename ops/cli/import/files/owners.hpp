#pragma once

#include <map>
#include <optional>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::ops {

/// The old server's players, and the accounts that they have here.
class Owners {
 public:
  /// `account` is empty if the row was not imported.
  void add(const std::string& name, const std::optional<sql::Account>& account);

  bool knows(const std::string& name) const;
  /// Returns null if the files of that name go to nobody.
  const sql::Account* account_of(const std::string& name) const;
  bool is_deleted(const std::string& name) const;

 private:
  const std::optional<sql::Account>* find(const std::string& name) const;

  /// Two rows can differ in letter case alone, so the exact name is tried first.
  std::map<std::string, std::optional<sql::Account>> by_name_;
  std::map<std::string, std::string> spellings_;
};

}  // namespace gloam::ops
