#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "game/protocol/log/setup.hpp"
#include "game/protocol/wire/messages.hpp"
#include "game/ui/game.hpp"

namespace gloam::engine {

/// The kinds of event that this engine knows, as its hello lists them.
inline constexpr std::string_view known_events =
    "key options forced_end lantern party halt attach time_out resize checkpoint detach voided "
    "fork clock";

/// A game following its log. It makes checkpoints, and checks those that the log holds.
class Run {
 public:
  static constexpr std::uint32_t keys_per_checkpoint = 64;

  explicit Run(const protocol::Setup& setup) : game_(setup) {}

  void apply(const protocol::Event& event);

  const ui::Game& game() const { return game_; }
  void look_through(int seat) { game_.look_through(seat); }
  std::uint32_t events_applied() const { return events_; }
  /// With a seat, it also has how that member waits.
  protocol::Fields status(std::optional<int> seat = std::nullopt) const;
  /// Returns 0 unless the last event was a key or a time-out.
  int animation_frames(int seat = 0) const;
  const std::optional<protocol::Disagreement>& disagreement() const { return disagreement_; }
  /// The game must have ended.
  protocol::Ending ending() const;

  /// Returns the newest checkpoint that has not been taken yet.
  std::optional<protocol::Checkpoint> take_checkpoint();
  std::vector<protocol::Fields> take_milestones();

 private:
  void play(const protocol::Event& event);
  void check(const protocol::Event& checkpoint);
  void disagree(std::string reason);
  protocol::Bytes32 chained_hash() const;

  ui::Game game_;
  std::uint32_t events_ = 0;
  std::uint32_t keys_ = 0;
  /// Counts keys and time-outs.
  std::uint32_t steps_ = 0;
  bool was_step_last_ = false;
  // Each hash covers the one before and the input since, so that even a key that did nothing
  // cannot be changed unnoticed.
  protocol::Bytes32 chain_{};
  std::string input_since_chain_;
  // Several are kept, because a host logs a checkpoint some events after the one that it names.
  std::array<protocol::Checkpoint, 8> recent_;
  std::optional<protocol::Checkpoint> untaken_;
  std::uint32_t agreed_events_ = 0;
  std::optional<protocol::Disagreement> disagreement_;
  std::vector<protocol::Fields> milestones_;
};

}  // namespace gloam::engine
