#pragma once

#include "game/protocol/terminal/key.hpp"
#include "game/tools/bot/battle.hpp"
#include "game/tools/bot/policy.hpp"

namespace gloam::tools {

/// A player that knows what the screen shows, the game's tables and what it remembers.
class Bot {
 public:
  using Keys = std::vector<protocol::Key>;

  /// `whims` is the stream for its choices of tree, branch and bounty. It reveals nothing of the
  /// game.
  Bot(Policy policy, content::Background background, const core::Stream& whims);

  /// The keys of one decision.
  Keys next_keys(const View& view);
  /// Whether the bot has spent far too long on one floor.
  bool is_stuck() const;
  static Keys keys_to_give_up();

 private:
  /// A command, and a key that gives it and more of the same, such as `o`.
  struct Decision {
    Decision(const Command& wanted, char key = 0) : command(wanted), shortcut(key) {}

    Command command;
    char shortcut;
    /// The member to follow, in place of the command.
    std::optional<int> leader;
  };

  void update_memory(const View& view);
  Decision decide(const View& view);
  Decision decide_naively(const View& view);
  Decision flee_with_ember(const View& view, const Battle& battle);
  std::optional<Decision> recover(const View& view);
  Choice do_chores(const View& view);
  Decision keep_with_party(const View& view);
  Decision press_on(const View& view);
  Decision leave_floor(const View& view);

  Policy policy_;
  core::Stream whims_;
  Build build_;
  Memory memory_;
  Command last_command_;
  bool used_shortcut_ = false;
  /// The sum of turns and journal entries. Any decision that works raises it.
  int progress_ = -1;
  /// Unspent points and known spells, when there was last nothing to learn or to sustain.
  int points_saved_ = 0;
  int spells_weighed_ = 0;
};

}  // namespace gloam::tools
