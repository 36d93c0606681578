#pragma once

#include <optional>

#include "game/protocol/log/event.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {

/// Whether there are few enough, and small enough, to be stored and to fit into an event.
bool are_options_in_bounds(const protocol::Fields& options);

/// Keeps a player's options and those of their game in step, for one sitting. The player's win at
/// its start, and after that what keys change in the game is changed for the player.
class KeptOptions {
 public:
  explicit KeptOptions(protocol::Fields players) : players_(std::move(players)) {}

  void hear_from_engine(const protocol::Fields& games) { games_ = games; }

  // Ask these two in this order, whenever the engine has had the whole log.

  /// At most once: the event that gives the game the player's options.
  std::optional<protocol::Event> take_event();
  /// All the player's options, if they are to be stored.
  std::optional<protocol::Fields> take_change();

 private:
  protocol::Fields players_;
  protocol::Fields games_;
  bool has_compared_ = false;
  /// The game's, as they were before the latest keys.
  std::optional<protocol::Fields> settled_;
};

}  // namespace gloam::daemon
