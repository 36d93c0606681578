#include "ops/cli/import/files/owners.hpp"

#include "daemon/base/system/text.hpp"

namespace gloam::ops {

void Owners::add(const std::string& name, const std::optional<sql::Account>& account) {
  by_name_.emplace(name, account);
  spellings_.emplace(daemon::lower_case(name), name);
}

const std::optional<sql::Account>* Owners::find(const std::string& name) const {
  if (const auto exact = by_name_.find(name); exact != by_name_.end()) {
    return &exact->second;
  }
  const auto spelling = spellings_.find(daemon::lower_case(name));
  return spelling == spellings_.end() ? nullptr : &by_name_.at(spelling->second);
}

bool Owners::knows(const std::string& name) const { return find(name) != nullptr; }

const sql::Account* Owners::account_of(const std::string& name) const {
  const auto* const row = find(name);
  return row != nullptr && *row && !(*row)->is_deleted ? &**row : nullptr;
}

bool Owners::is_deleted(const std::string& name) const {
  const auto* const row = find(name);
  return row != nullptr && *row && (*row)->is_deleted;
}

}  // namespace gloam::ops
