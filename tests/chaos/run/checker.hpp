#pragma once

#include "sql/connection/connection.hpp"
#include "tests/chaos/run/diary.hpp"
#include "tests/chaos/run/estate.hpp"

namespace gloam::chaos {

/// Each is a broken promise, in a sentence.
using Problems = std::vector<std::string>;

/// That every screen seen is one that the stored log gives, that no game went back and no ending
/// was undone, and that every receipt is its game's.
Problems check_diaries(sql::Connection& database, const std::vector<Diary>& diaries);

/// That every game with a key has ended once in each place that records it, ranked and verified.
Problems check_endings(sql::Connection& database);

/// `gloam verify --all` and `gloam ledger check`.
Problems check_by_commands(const Estate& estate);

}  // namespace gloam::chaos
