#pragma once

#include <chrono>
#include <cstdint>
#include <list>
#include <map>
#include <vector>

#include "daemon/base/metrics/load.hpp"
#include "daemon/base/scheduling/requester.hpp"

namespace gloam::daemon {

/// Decides which of one lane's jobs runs next. The time that a job takes is a debt of its address
/// and its account, which is slowly forgiven, and the job with the least debt behind it goes first.
class FairQueue {
 public:
  using Clock = std::chrono::steady_clock;
  using JobId = std::uint64_t;

  struct Bounds {
    int slots = 1;
    std::size_t most_waiting = 4096;
    int most_waiting_for_one = 64;
  };

  explicit FairQueue(Bounds bounds) : bounds_(bounds) {}

  /// Returns false if the address or the account already has too many jobs waiting. With
  /// `is_spared` the address has no such limit, though it still runs up a debt.
  bool add(JobId id, const Requester& requester, bool is_spared, Clock::time_point now);
  /// Removes the waiting jobs whose requesters have gone.
  std::vector<JobId> take_abandoned();
  /// If too many jobs wait, removes one of the requester that has the most waiting.
  std::optional<JobId> take_surplus(Clock::time_point now);

  /// Returns nothing if no slot is free, or if every waiting requester has half of the slots.
  std::optional<JobId> start_next(Clock::time_point now);
  /// Gives a slow job's slot to another job. The slow job still counts against its requester.
  void free_slot(JobId id);
  void finish(JobId id, Clock::time_point now);

  /// The load is unnamed. It is saturated after a wait of `patience`, or a recent overflow.
  Load load(Clock::duration patience, Clock::time_point now) const;

 private:
  struct Share {
    int waiting = 0;
    int running = 0;
    Clock::time_point forgiven_at;
  };
  struct Use {
    Share* share = nullptr;
    bool is_bounded = false;
    /// Only attempts in progress count against a name, so its owner's past logins cost nothing.
    bool is_guessed_name = false;
  };
  struct Job {
    JobId id = 0;
    Requester requester;
    std::vector<Use> uses;
    /// When the job began to wait, or to run.
    Clock::time_point since;
    bool has_slot = true;
  };

  std::vector<Use> uses_of(const Requester& requester, bool is_spared);
  static Clock::duration debt_of(const Job& job, Clock::time_point now);
  std::list<Job>::const_iterator heaviest(Clock::time_point now) const;
  JobId remove(std::list<Job>::const_iterator job);

  Bounds bounds_;
  std::map<std::string, Share> shares_;
  std::size_t shares_after_sweep_ = 0;
  std::list<Job> waiting_;
  std::map<JobId, Job> running_;
  int slots_taken_ = 0;
  std::int64_t abandoned_count_ = 0;
  std::optional<Clock::time_point> overflowed_at_;
};

}  // namespace gloam::daemon
