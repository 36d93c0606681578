#pragma once

#include <optional>
#include <string>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

/// An operator's change to a player's folder of a guest game.
struct SaveReplacement {
  std::string game;
  /// The action is `load`, `revert` or `import`.
  std::string action;
  /// If there is no archive, the folder is removed.
  std::optional<std::string> archive;
  /// For `revert`: when that archive was first stored.
  std::string stored_at;
};

/// Makes the change and enters it in the ledger. Call it last in a transaction that holds the
/// folder.
void replace_save(Connection& database, const Account& player, const SaveReplacement& replacement);

}  // namespace gloam::sql
