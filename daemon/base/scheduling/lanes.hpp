#pragma once

#include <chrono>
#include <string_view>

namespace gloam::daemon {

/// The kinds of work. Each has its own queue and threads, so a flood of one delays no other.
enum class Lane {
  /// Ends and releases games, and stores guest games' folders.
  saving,
  opening,
  /// Finds out why an engine fails.
  diagnosis,
  logins,
  passwords,
  lists,
  /// Runs jobs that read a whole log, or all of an account's data.
  downloads,
  /// Makes recordings and bundles, which can take a minute.
  exports,
  pages,
  searches,
  /// Paces the engines that replay a log for a player who resumes.
  resuming,
  /// Paces the engines that replay a log, or seek in it, for a watcher.
  viewing,
  terminal_polls,
  site_polls,
  guest_polls,
  cluster,
};

struct LaneSettings {
  enum class Kind {
    /// The lane's jobs may write, so a job that has begun runs to its end.
    finishing,
    /// A job is stopped before its next statement once its requester has gone.
    stoppable,
    /// Like `stoppable`, but on a connection that is set up for the site's lists.
    browsing,
    /// The lane has no threads, and only decides when an engine may run.
    turns,
  };

  std::string_view name;
  Kind kind = Kind::finishing;
  /// How many jobs may run at once.
  int slots = 1;
  /// The niceness of the lane's threads, and of the engines that they start.
  int niceness = 0;
  /// The lane is saturated when a job has waited this long. Zero if no client uses the lane.
  std::chrono::seconds patience{0};
};

}  // namespace gloam::daemon
