#pragma once

#include <algorithm>
#include <chrono>
#include <span>

#include "daemon/guests/engine/kernel/file_tree.hpp"
#include "daemon/guests/engine/kernel/tty.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::guest_engine {

/// Time as a guest sees it. It follows the log's times, and passes when the guest sleeps or looks.
class VirtualClock {
 public:
  using Time = std::chrono::microseconds;

  /// Each look takes a moment, so that a loop which waits for the clock ends.
  Time look() { return now_ += Time(10); }
  Time now() const { return now_; }
  std::int64_t seconds() const { return now_ / std::chrono::seconds(1); }
  void advance_to(Time time) { now_ = std::max(now_, time); }
  void sleep(Time time) { now_ += std::clamp<Time>(time, {}, std::chrono::hours(1)); }

 private:
  Time now_{0};
};

/// A guest's random bytes, which all follow from a key.
class Entropy {
 public:
  explicit Entropy(const protocol::Bytes32& key) : key_(key) {}
  void fill(std::span<char> bytes);

 private:
  protocol::Bytes32 key_;
  std::uint64_t draws_ = 0;
};

/// What all the processes of one sitting share.
struct System {
  FileTree files;
  Tty tty;
  VirtualClock clock;
  Entropy entropy;
  std::int64_t user = 0;
  /// Wherever a program's constant data has one of these texts, it is loaded as an empty one.
  std::vector<std::string> hidden_texts;
  /// Whether the game has asked for random bytes. If not, its dice come from the clock and its id.
  bool has_drawn_entropy = false;
  bool has_child_waited_for_key = false;
};

}  // namespace gloam::guest_engine
