#pragma once

#include <sys/types.h>

#include <map>

namespace gloam::ops {

/// An amount for each kind of a server's processes. All the peer's processes count as `daemon`.
struct ServerShares {
  double daemon = 0;
  double engines = 0;
  /// Includes verifiers.
  double viewers = 0;
  double postgres = 0;

  double total() const { return daemon + engines + viewers + postgres; }
  void add(const ServerShares& other);
};

/// A server's processes at one moment, with the processor time that each has used.
class ProcessUsage {
 public:
  explicit ProcessUsage(pid_t server);

  /// Returns processor time, which the kernel counts in nanoseconds. The time of a process that
  /// ended in between is known only in hundredths of a second, and for any engine goes to
  /// `engines`.
  ServerShares seconds_since(const ProcessUsage& before) const;
  /// Returns the current proportional set sizes, including the engines' scratch files.
  ServerShares kib() const;
  ServerShares counts() const;

 private:
  using Kind = double ServerShares::*;
  struct Process {
    Kind kind = nullptr;
    /// The kind to which the time of its ended children is charged.
    Kind children_kind = nullptr;
    /// Its parent's `children_kind`.
    Kind parents_children_kind = nullptr;
    double seconds = 0;
    double ended_childrens_seconds = 0;
  };

  void add_process_tree(pid_t id, Kind parents_children_kind);

  long servers_filters_ = 0;
  bool is_gloam_ = false;
  std::map<pid_t, Process> processes_;
};

/// This process's processor time.
double own_seconds();
/// Returns the idle time of all cores together since the machine started.
double idle_seconds();
double descriptor_count(pid_t process);

}  // namespace gloam::ops
