#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/engine/run/run.hpp"

namespace gloam::engine {

/// A log, the game at its end, and the game at one chosen point of it.
class SeekableRun {
 public:
  /// Without snapshots, a seek backwards replays from the first event.
  SeekableRun(const protocol::Setup& setup, bool keeps_snapshots);

  /// Returns the milestones that these events reach.
  std::vector<protocol::Fields> append(std::string_view encoded_events);

  /// A point beyond the end of the log means the log's present end.
  void seek_events(std::int64_t events);
  void seek_turn(std::int64_t turn);
  /// From now on, the chosen point is the end.
  void follow() { chosen_.reset(); }

  const Run& at_end() const { return end_.run; }
  const Run& at_chosen() const { return chosen_ ? chosen_->run : end_.run; }

 private:
  struct Place {
    Run run;
    std::size_t log_offset = 0;
  };
  using Test = std::function<bool(const Run&)>;

  void step(Place& place) const;
  void consider_snapshot();
  /// Moves to the first point for which `is_short` is false. It starts from a stored point that
  /// `may_start` accepts.
  void seek(const Test& may_start, const Test& is_short);

  protocol::Setup setup_;
  bool keeps_snapshots_;
  std::string encoded_log_;
  Place end_;
  std::optional<Place> chosen_;
  std::vector<Place> snapshots_;
  /// The gap between snapshots, in events plus turns, because either can dominate a seek's time.
  std::int64_t spacing_ = 128;
};

}  // namespace gloam::engine
