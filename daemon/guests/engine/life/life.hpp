#pragma once

#include <deque>

#include "daemon/guests/engine/life/sitting.hpp"
#include "game/protocol/log/setup.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::guest_engine {

/// One game of a guest, from an empty folder to its result, as a function of its seed and its log.
class Life {
 public:
  Life(Processor& processor, const daemon::PinnedProgram& program, protocol::Setup setup,
       Machine::Observer observer)
      : processor_(processor),
        program_(program),
        setup_(std::move(setup)),
        observer_(std::move(observer)) {}

  /// Throws GuestFault.
  void apply(const protocol::Event& event);
  /// Runs the entry's `prepare`, which leaves its caches in `files`. Throws GuestFault.
  void prepare();

  std::uint32_t event_count() const { return event_count_; }
  /// Whether the game's program has exited, and an `attach` would start it again.
  bool has_left() const { return has_begun_ && !sitting_ && !ending_; }
  const protocol::Screen& screen() {
    return sitting_ ? sitting_->terminal().screen() : last_screen_;
  }
  /// The player's folder as the last sitting left it.
  const Files& files() const { return files_; }
  /// Returns the bones that the game has made, by name, and with no contents those that it has used
  /// up.
  Files bones_left() const;
  protocol::Fields status() const;
  const std::optional<protocol::Ending>& ending() const { return ending_; }
  const std::optional<protocol::Disagreement>& disagreement() const { return disagreement_; }
  std::optional<protocol::Checkpoint> take_checkpoint() { return std::exchange(untaken_, {}); }

 private:
  void play(const protocol::Event& event);
  void change_file(const protocol::Event& event);
  bool is_ordinary_input(const std::string& path) const;
  void begin_sitting();
  void run_sitting();
  void end_sitting();
  void complete_ending();
  void check(const protocol::Event& checkpoint) const;

  Processor& processor_;
  const daemon::PinnedProgram& program_;
  protocol::Setup setup_;
  Machine::Observer observer_;
  Files files_;
  /// Files that the log has given or removed, which take effect at the next sitting.
  std::map<std::string, std::optional<std::string>> given_;
  std::string open_path_;
  /// The bones that the game was given.
  Files bones_given_;
  std::optional<Sitting> sitting_;
  protocol::Screen last_screen_{{0, 0}};
  protocol::Size size_;
  VirtualClock::Time time_{};
  std::uint32_t event_count_ = 0;
  std::int64_t key_count_ = 0;
  bool has_begun_ = false;
  bool has_drawn_entropy_ = false;
  bool was_given_a_save_ = false;
  /// A hash of every input and all that the game has shown.
  protocol::Bytes32 chain_{};
  std::deque<protocol::Checkpoint> recent_;
  std::optional<protocol::Checkpoint> untaken_;
  std::optional<protocol::Ending> ending_;
  std::optional<protocol::Disagreement> disagreement_;
};

}  // namespace gloam::guest_engine
