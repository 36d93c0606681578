#pragma once

#include "daemon/guests/engine/life/progress.hpp"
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
        paths_(program.manifest.entry, setup_.player),
        observer_(std::move(observer)) {}

  /// Throws GuestFault.
  void apply(const protocol::Event& event);
  /// Runs the entry's `prepare`, which leaves its caches in `files`. Throws GuestFault.
  void prepare();

  std::uint32_t event_count() const { return lasting_.event_count; }
  /// Whether the game's program has exited, and an `attach` would start it again.
  bool has_left() const { return lasting_.has_begun && !sitting_ && !ending_; }
  const protocol::Screen& screen() {
    return sitting_ ? sitting_->terminal().screen() : last_screen_;
  }
  /// The player's folder as the last sitting left it.
  const Files& files() const { return lasting_.files; }
  daemon::LeftFiles left_files() const {
    return paths_.left_of(lasting_.files, lasting_.last_given, ending_.has_value());
  }
  protocol::Fields status();
  /// Returns those that have not been taken yet. After a `resume`, that is all of them.
  std::vector<protocol::Fields> take_milestones();
  /// Between sittings, returns all that a later one depends on. Otherwise returns nothing.
  std::string state() const;
  /// Takes the place of all the events that led to that state. Throws FormatError.
  void resume(std::string_view state);
  const std::optional<protocol::Ending>& ending() const { return ending_; }
  const std::optional<protocol::Disagreement>& disagreement() const { return disagreement_; }
  std::optional<protocol::Checkpoint> take_checkpoint() { return std::exchange(untaken_, {}); }

 private:
  /// What lasts from one sitting to the next.
  struct Lasting {
    Files files;
    /// Files that the log has given or removed, which take effect at the next sitting.
    std::map<std::string, std::optional<std::string>> given;
    std::string open_path;
    /// What each sitting so far has been given.
    Files last_given;
    protocol::Size size;
    std::chrono::milliseconds time{};
    std::chrono::milliseconds start_time{};
    std::uint32_t event_count = 0;
    std::int64_t key_count = 0;
    bool has_begun = false;
    bool has_drawn_entropy = false;
    /// Why the result can only be reported, if that is so.
    std::string doubt;
    /// Empty until a character has a save.
    std::string save_path;
    /// A hash of every input and all that the game has shown.
    protocol::Bytes32 chain{};
    /// The latest comes first.
    std::vector<protocol::Checkpoint> recent;
    Progress progress;
  };

  void play(const protocol::Event& event);
  void change_file(const protocol::Event& event);
  void begin_sitting();
  void run_sitting();
  void end_sitting();
  void look_for_cheating(std::string_view rows);
  void note_progress(std::string_view rows);
  void note_saves();
  void end_without_result(const std::string& cause);
  void complete_ending();
  void check(const protocol::Event& checkpoint) const;

  Processor& processor_;
  const daemon::PinnedProgram& program_;
  protocol::Setup setup_;
  EntryPaths paths_;
  Machine::Observer observer_;
  Lasting lasting_;
  std::optional<Sitting> sitting_;
  protocol::Screen last_screen_{{0, 0}};
  /// The screen at which the game last waited for a key.
  protocol::Screen last_prompt_{{0, 0}};
  std::optional<protocol::Checkpoint> untaken_;
  std::size_t taken_milestones_ = 0;
  std::optional<protocol::Ending> ending_;
  std::optional<protocol::Disagreement> disagreement_;
};

}  // namespace gloam::guest_engine
