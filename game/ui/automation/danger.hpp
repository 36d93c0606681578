#pragma once

#include "game/rules/knowledge/view.hpp"
#include "game/ui/input/notice.hpp"

namespace gloam::ui {

/// Whether the monster is coming for the player, and could get at them.
bool is_threat(const rules::View& view, const rules::Sighting& monster);

/// How much trouble the player can see at one moment, to compare with another.
class Danger {
 public:
  explicit Danger(const rules::View& view);

  bool is_threatened() const { return threats_ > 0; }
  /// Why a walk or a rest must stop, if it must.
  Notice reason_to_stop(const Danger& before) const;
  /// Why the key just pressed must not be repeated, if it must not.
  Notice reason_to_guard(const Danger& before, bool was_a_step) const;

 private:
  int met_;
  int in_view_;
  int awake_ = 0;
  int threats_ = 0;
  /// Shield, stamina and health together.
  int reserves_;
  /// How many of the thresholds of health have been passed.
  int wounds_;
  bool marked_ = false;
};

}  // namespace gloam::ui
