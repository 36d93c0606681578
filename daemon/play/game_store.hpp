#pragma once

#include <functional>
#include <optional>

#include "daemon/base/loop/loop.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "daemon/play/guest_upkeep.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {

/// Where one live game is made durable. A write is tried until it succeeds. Its callback comes
/// later, from the loop, and never after the store's destruction.
class GameStore {
 public:
  /// `is_held` is false if another writer has the game, in which case nothing was written.
  using Written = std::function<void(bool is_held)>;
  /// `committed` is the log from the append's first event on, which in a party's game may begin
  /// with other seats' events. It is empty if another writer has the game.
  using Appended = std::function<void(std::optional<protocol::Log> committed)>;

  virtual ~GameStore() = default;

  /// Whether the store is known to be unreachable, even if no write is under way.
  virtual bool is_unreachable() const { return false; }

  virtual void append(std::uint32_t first_event, const protocol::Log& events, Appended done) = 0;
  /// Progress may be stored late, or never.
  virtual void note_progress(std::uint32_t shown_events, const protocol::Fields& status) = 0;
  /// A milestone may also be stored late, or never. `number` counts the game's milestones from 0,
  /// and each new engine repeats them.
  virtual void note_milestone(std::uint32_t number, const protocol::Fields& milestone) = 0;
  /// Stores the player's options, for this game and later ones.
  virtual void keep_options(const protocol::Fields& options, Written done) = 0;
  virtual void keep_save(const GuestSave& save, Written done) = 0;
  virtual void end(const protocol::Ending& ending, Written done) = 0;
  /// The ledger's receipt for the result, once `end` is done. Empty if the game has none.
  virtual std::string receipt() const { return {}; }
  /// Releases an unfinished game, so that another writer can take it.
  virtual void release(Written done) = 0;
};

}  // namespace gloam::daemon
