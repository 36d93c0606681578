#pragma once

#include "sql/connection/connection.hpp"
#include "tests/chaos/run/deployment.hpp"
#include "tests/chaos/run/diary.hpp"

namespace gloam::chaos {

/// Each problem is a sentence that names a broken promise.
using Problems = std::vector<std::string>;

/// Checks that every screen seen is one that the stored log gives, that no game went back and no
/// ending was undone, and that every receipt belongs to its game.
Problems check_diaries(sql::Connection& database, const std::vector<Diary>& diaries);

/// Checks that every game with a key is ranked and verified, and that its ending is recorded
/// exactly once in each table.
Problems check_endings(sql::Connection& database);

/// Runs `gloam ledger check` and `gloam verify --all`.
Problems check_by_commands(const Deployment& deployment);

}  // namespace gloam::chaos
