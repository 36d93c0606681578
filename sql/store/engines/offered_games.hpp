#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/protocol/wire/fields.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::sql {

/// A game besides the main one: another engine, or a recorded guest game.
struct OfferedGame {
  std::string name;
  /// What its engine says of itself.
  protocol::Fields hello;
  bool is_guest = false;
  bool is_retired = false;
};

/// Returns them sorted by name.
std::vector<OfferedGame> offered_games(Connection& database);

/// Adds the game, or gives it other rules.
void offer_game(Connection& database, const OfferedGame& game);

/// Returns whether it was on offer.
bool withdraw_game(Connection& database, const std::string& name);

/// Returns the guest games whose engine an unclosed tournament needs, and that is not stored yet.
std::vector<std::string> guests_to_store(Connection& database);

}  // namespace gloam::sql
