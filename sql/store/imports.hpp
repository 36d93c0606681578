#pragma once

#include "sql/store/accounts.hpp"

namespace gloam::sql {

void mark_imported(Connection& database, const Account& account);
bool was_imported(Connection& database, const Account& account);

}  // namespace gloam::sql
