#include "daemon/base/scheduling/fair_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace gloam::daemon {

namespace {

/// A second of work is forgiven in this many seconds.
constexpr int debt_factor = 20;
constexpr std::chrono::minutes most_debt{10};
/// A running job counts as this much debt until its real time is known.
constexpr std::chrono::seconds debt_while_running{1};

}  // namespace

bool FairQueue::add(JobId id, const Requester& requester, bool is_spared, Clock::time_point now) {
  if (shares_.size() > 2 * shares_after_sweep_) {
    std::erase_if(shares_, [&](const auto& entry) {
      const Share& share = entry.second;
      return share.waiting == 0 && share.running == 0 && share.forgiven_at <= now;
    });
    shares_after_sweep_ = shares_.size();
  }
  std::vector<Use> uses = uses_of(requester, is_spared);
  if (std::ranges::any_of(uses, [&](const Use& use) {
        return use.is_bounded && use.share->waiting >= bounds_.most_waiting_for_one;
      })) {
    return false;
  }
  for (const Use& use : uses) {
    ++use.share->waiting;
  }
  waiting_.push_back({id, requester, std::move(uses), now});
  return true;
}

// A guessed name is never bounded, or strangers could keep its owner out.
std::vector<FairQueue::Use> FairQueue::uses_of(const Requester& requester, bool is_spared) {
  std::vector<Use> uses;
  if (requester.peer) {
    uses.push_back({&shares_["address " + requester.peer->address_group()], !is_spared});
    if (!requester.peer->is_ipv4()) {
      uses.push_back({&shares_["network " + requester.peer->network()], false});
    }
  }
  if (!requester.account.empty()) {
    uses.push_back({&shares_["account " + requester.account], true});
  }
  if (!requester.guessed_name.empty()) {
    uses.push_back({&shares_["guess " + requester.guessed_name], false, true});
  }
  return uses;
}

std::vector<FairQueue::JobId> FairQueue::take_abandoned() {
  std::vector<JobId> ids;
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    if (const auto job = next++; job->requester.gone.stop_requested()) {
      ids.push_back(remove(job));
    }
  }
  abandoned_count_ += std::ssize(ids);
  return ids;
}

std::optional<FairQueue::JobId> FairQueue::take_surplus(Clock::time_point now) {
  if (waiting_.size() <= bounds_.most_waiting) {
    return std::nullopt;
  }
  overflowed_at_ = now;
  return remove(heaviest(now));
}

FairQueue::JobId FairQueue::remove(std::list<Job>::const_iterator job) {
  for (const Use& use : job->uses) {
    --use.share->waiting;
  }
  const JobId id = job->id;
  waiting_.erase(job);
  return id;
}

FairQueue::Clock::duration FairQueue::debt_of(const Job& job, Clock::time_point now) {
  Clock::duration debt{};
  for (const Use& use : job.uses) {
    const Share& share = *use.share;
    debt += share.running * debt_while_running;
    if (use.is_guessed_name) {
      debt += (share.waiting - 1) * debt_while_running;
    } else {
      debt += std::max(share.forgiven_at, now) - now;
    }
  }
  return debt;
}

// Of jobs with equal weight, the newest is chosen.
std::list<FairQueue::Job>::const_iterator FairQueue::heaviest(Clock::time_point now) const {
  const auto weight = [now](const Job& job) {
    int waiting = 0;
    for (const Use& use : job.uses) {
      waiting = std::max(waiting, use.share->waiting);
    }
    return std::tuple(waiting, debt_of(job, now), job.id);
  };
  return std::ranges::max_element(waiting_, {}, weight);
}

std::optional<FairQueue::JobId> FairQueue::start_next(Clock::time_point now) {
  if (slots_taken_ >= bounds_.slots) {
    return std::nullopt;
  }
  const auto has_enough = [most = (bounds_.slots + 1) / 2](const Use& use) {
    return use.is_bounded && use.share->running >= most;
  };
  auto best = waiting_.end();
  auto least_debt = Clock::duration::max();
  for (auto job = waiting_.begin(); job != waiting_.end() && least_debt.count() > 0; ++job) {
    const Clock::duration debt = debt_of(*job, now);
    if (debt < least_debt && std::ranges::none_of(job->uses, has_enough)) {
      best = job;
      least_debt = debt;
    }
  }
  if (best == waiting_.end()) {
    return std::nullopt;
  }
  for (const Use& use : best->uses) {
    ++use.share->running;
  }
  ++slots_taken_;
  running_[best->id] = {.uses = best->uses, .since = now};
  return remove(best);
}

void FairQueue::free_slot(JobId id) {
  slots_taken_ -= std::exchange(running_.at(id).has_slot, false) ? 1 : 0;
}

void FairQueue::finish(JobId id, Clock::time_point now) {
  free_slot(id);
  const Job job = std::move(running_.extract(id).mapped());
  for (const Use& use : job.uses) {
    --use.share->running;
    use.share->forgiven_at = std::min(
        std::max(use.share->forgiven_at, now) + debt_factor * (now - job.since), now + most_debt);
  }
}

Load FairQueue::load(Clock::duration patience, Clock::time_point now) const {
  Load load{.waiting = std::ssize(waiting_),
            .running = std::ssize(running_),
            .abandoned = abandoned_count_};
  if (waiting_.empty()) {
    return load;
  }
  load.longest_wait = std::chrono::floor<std::chrono::milliseconds>(now - waiting_.front().since);
  load.is_saturated = load.longest_wait >= patience ||
                      (overflowed_at_ && now - *overflowed_at_ < Load::refusal_memory);
  const Requester& requester = heaviest(now)->requester;
  load.address = requester.peer ? requester.peer->address_group() : "";
  load.player = requester.account;
  return load;
}

}  // namespace gloam::daemon
