#pragma once

#include "game/rules/knowledge/view.hpp"
#include "game/ui/input/notice.hpp"

namespace gloam::ui {

/// Whether the monster is coming for the player, and could get at them.
bool is_threat(const rules::View& view, const rules::Sighting& monster);

/// The danger that the player can see at one moment, to compare with another. Allies do not count.
class Danger {
 public:
  explicit Danger(const rules::View& view);

  bool is_threatened() const { return threatened_; }
  /// Returns why a walk or a rest must stop, or Notice::none.
  Notice reason_to_stop(const Danger& before) const;
  /// Returns why the key just pressed must not be repeated, or Notice::none.
  Notice reason_to_guard(const Danger& before, bool was_a_step) const;

 private:
  bool has_met_enemy_since(const Danger& before) const;

  int met_;
  // A bit for the handle of each enemy in view that could get at the player.
  std::uint64_t enemies_ = 0;
  std::uint64_t awake_ = 0;
  /// A bit for each harmful status that is worth stopping for.
  std::uint64_t ills_ = 0;
  /// Shield, stamina and health together.
  int reserves_;
  /// How many of the thresholds of health have been passed.
  int wounds_;
  /// The player has a status such as poison, which explains small losses.
  bool ailing_ = false;
  bool threatened_ = false;
  bool marked_;
};

/// Returns 1 at half of full health, and 2 at a quarter.
int thresholds_passed(const rules::Actor& self);

}  // namespace gloam::ui
