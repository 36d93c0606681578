#pragma once

#include <optional>

#include "game/protocol/log/event.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// Whether the options are few and small enough to be stored and to fit into an event.
bool are_options_in_bounds(const protocol::Fields& options);

/// Keeps a player's options and their game's in step for one sitting. At the start the player's
/// options win. After that, changes made in the game are stored for the player.
class KeptOptions {
 public:
  explicit KeptOptions(protocol::Fields players) : players_(std::move(players)) {}

  void hear_from_engine(const protocol::Fields& games) { games_ = games; }

  // Call the next two in order, whenever the engine has had the whole log.

  /// Returns, at most once, the event that gives the game the player's options.
  std::optional<protocol::Event> take_event();
  /// Returns all the player's options if they have changed and should be stored.
  std::optional<protocol::Fields> take_change();

 private:
  protocol::Fields players_;
  protocol::Fields games_;
  bool has_compared_ = false;
  /// The game's options as they were before the latest keys.
  std::optional<protocol::Fields> settled_;
};

}  // namespace gloam::daemon
