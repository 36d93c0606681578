#pragma once

#include <chrono>
#include <cstdint>
#include <unordered_map>

namespace gloam::daemon {

/// Decides what a node gives up when it has more work than processor time, so that keys stay quick.
/// It judges by how long engines take over single keys, which a slow disk or network does not
/// change. It belongs to one loop.
class Overload {
 public:
  using Clock = std::chrono::steady_clock;
  /// Each level includes those before it.
  enum class Level : std::uint8_t { none, no_animations, fewer_frames, few_frames, newcomers_wait };

  void note_answer(std::size_t player_hash, Clock::duration time);
  /// Call this ten times a second.
  void judge(Clock::time_point now);
  /// For the site's process, which follows its server.
  void adopt(Level level) { level_ = level; }

  Level level() const { return level_; }
  bool allows_animation() const { return level_ == Level::none; }
  /// The least time between a watcher's frames.
  std::chrono::milliseconds frame_gap() const;

  /// How many SSH and telnet handshakes may begin before the next judgement.
  int most_handshakes() const;

 private:
  Level level_ = Level::none;
  /// Each player counts once between judgements, so that a few cannot decide for all.
  std::unordered_map<std::size_t, Clock::duration> answers_;
  Clock::time_point raised_at_;
  Clock::time_point calm_since_;
};

}  // namespace gloam::daemon
