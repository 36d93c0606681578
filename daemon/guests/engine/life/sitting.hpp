#pragma once

#include "daemon/guests/engine/kernel/machine.hpp"
#include "daemon/guests/engine/life/entry_paths.hpp"
#include "daemon/guests/keeper/parts/pending_size.hpp"
#include "daemon/guests/pinned/pinned_program.hpp"

namespace gloam::guest_engine {

/// One run of a guest's program, from a folder to a folder. It keeps nothing else, so a sitting can
/// be replayed without those before it. Methods throw GuestFault.
class Sitting {
 public:
  struct Terms {
    std::string player;
    /// The player's folder and the shared files.
    Files files;
    protocol::Bytes32 entropy_key{};
    VirtualClock::Time time{};
    protocol::Size size;
    /// Runs the entry's `prepare` in place of its command.
    bool prepares = false;
  };

  /// The game starts at the first `run`.
  Sitting(Processor& processor, const daemon::PinnedProgram& program, const Terms& terms);

  /// These three take effect at the next `run`.
  void type(const daemon::Input& input);
  void resize(protocol::Size size) { pending_size_.ask(size, {}); }
  void hang_up();
  /// Runs until the game waits for a key or has exited. Returns what it wrote to its terminal.
  std::string run(VirtualClock::Time time, const Machine::Observer& observer);

  bool has_exited() const { return machine_->has_exited(); }
  /// Whether a program that the game started, such as a shell, has asked for a key.
  bool has_given_keys_away() const { return system_.has_child_waited_for_key; }
  bool has_drawn_entropy() const { return system_.has_drawn_entropy; }
  keeper::VirtualTerminal& terminal() { return system_.tty.terminal(); }
  /// Returns all that the game has written, except in `/tmp`.
  Files files() const;
  /// Returns a file as it is now, or nothing if there is none.
  std::string_view contents_of(const std::string& path) const;
  const std::set<std::string>& made_paths() const { return system_.files.made_paths(); }

 private:
  void install_files(const Terms& terms);
  void make_game_exit(const Machine::Observer& observer);

  const daemon::PinnedProgram& program_;
  EntryPaths paths_;
  std::string folder_;
  System system_;
  std::optional<Machine> machine_;
  keeper::PendingSize pending_size_;
  bool is_hanging_up_ = false;
};

}  // namespace gloam::guest_engine
