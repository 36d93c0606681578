#pragma once

#include <chrono>
#include <string_view>

namespace gloam::daemon {

/// The kinds of work. Each has its own queue and threads, so a flood of one delays no other.
enum class Lane {
  /// Ending and releasing games, and storing guest games' folders.
  saving,
  opening,
  /// Finding out why an engine fails.
  diagnosis,
  logins,
  passwords,
  lists,
  /// Whatever reads a whole log, or all that an account has.
  downloads,
  /// Recordings and bundles, which can take a minute to make.
  exports,
  pages,
  searches,
  /// Engines that replay a log for a player who resumes.
  resuming,
  /// Engines that replay a log, or seek in it, for a watcher.
  viewing,
  terminal_polls,
  site_polls,
  guest_polls,
  cluster,
};

struct LaneTerms {
  enum class Kind {
    /// Its jobs may write, so one that has begun runs to its end.
    finishing,
    /// A job is stopped before its next statement once its requester has gone.
    stoppable,
    /// The same, on a connection that is set up for the site's lists.
    browsing,
    /// It has no threads, and only says when an engine may run.
    turns,
  };

  std::string_view name;
  Kind kind = Kind::finishing;
  /// Jobs at once.
  int slots = 1;
  /// Of its threads, and of the engines that they start.
  int niceness = 0;
  /// It is saturated when a job has waited this long. Zero if only the server uses it.
  std::chrono::seconds patience{0};
};

}  // namespace gloam::daemon
