#include "daemon/base/scheduling/scheduler.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/scheduling/fair_queue.hpp"
#include "daemon/base/system/logging.hpp"
#include "sql/store/boards/boards.hpp"

namespace gloam::daemon {

/// One lane's queue and threads. A thread starts when it is first needed.
class LaneRunner : public std::enable_shared_from_this<LaneRunner> {
 public:
  using Job = Scheduler::Job;
  using JobId = FairQueue::JobId;
  using Clock = FairQueue::Clock;

  LaneRunner(LaneSettings terms, Scheduler::Connect connect)
      : terms_(terms), connect_(std::move(connect)), queue_({.slots = terms.slots}) {}

  const LaneSettings& terms() const { return terms_; }

  void start() {
    const std::lock_guard lock(mutex_);
    state_ = State::running;
    dispatch();
  }

  void stop() {
    const std::lock_guard lock(mutex_);
    state_ = State::stopped;
    for (std::jthread& thread : threads_) {
      thread.request_stop();
    }
  }

  /// Call this after `stop`.
  void join() {
    threads_.clear();
    std::map<JobId, Job> dropped;
    const std::lock_guard lock(mutex_);
    dropped.swap(jobs_);
  }

  void submit(Job job, bool is_spared) {
    const std::lock_guard lock(mutex_);
    if (state_ == State::stopped) {
      return;
    }
    drop_abandoned();
    const JobId id = next_id_++;
    const Requester& requester = jobs_.emplace(id, std::move(job)).first->second.requester;
    if (!queue_.add(id, requester, is_spared, Clock::now())) {
      refuse(id, "too many of your requests are waiting; try again in a moment");
    } else if (const auto surplus = queue_.take_surplus(Clock::now())) {
      refuse(*surplus, "the server is busy; try again in a moment");
    }
    dispatch();
  }

  void free_slot(JobId id) {
    const std::lock_guard lock(mutex_);
    queue_.free_slot(id);
    dispatch();
  }

  void finish(JobId id) {
    const std::lock_guard lock(mutex_);
    queue_.finish(id, Clock::now());
    dispatch();
  }

  Load load() {
    const std::lock_guard lock(mutex_);
    drop_abandoned();
    Load load = queue_.load(terms_.patience, Clock::now());
    load.name = terms_.name;
    load.is_queue = true;
    return load;
  }

 private:
  enum class State { made, running, stopped };

  // The whole job goes to the loop, so that what it holds is not destroyed under the lock.
  void fail(JobId id, Failure failure) {
    Job job = std::move(jobs_.extract(id).mapped());
    Loop& loop = *job.loop;
    loop.post([job = std::move(job), failure = std::move(failure)] { job.failed(failure); });
  }

  void refuse(JobId id, const std::string& message) {
    log_queue_refusal(terms_.name, jobs_.at(id).requester.peer, jobs_.at(id).requester.account);
    fail(id, {.message = message, .is_busy = true});
  }

  // A stopped lane must post nothing, because the loops are being destroyed.
  void drop_abandoned() {
    if (state_ != State::running) {
      return;
    }
    for (const JobId id : queue_.take_abandoned()) {
      fail(id, failure_from(std::make_exception_ptr(sql::Abandoned())));
    }
  }

  void dispatch() {
    if (state_ != State::running) {
      return;
    }
    drop_abandoned();
    while (const auto id = queue_.start_next(Clock::now())) {
      if (terms_.kind == LaneSettings::Kind::turns) {
        Job job = std::move(jobs_.extract(*id).mapped());
        Loop& loop = *job.loop;
        loop.post([job = std::move(job), lane = shared_from_this(), id] {
          job.on_turn(std::make_shared<Turn>(lane, *id));
        });
        continue;
      }
      started_.push_back(*id);
      if (started_.size() > idle_threads_) {
        ++idle_threads_;
        threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
      }
      changed_.notify_one();
    }
  }

  void work(const std::stop_token& stop) {
    // On Linux this affects only this thread, and the engines that it starts.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, getpid()) + terms_.niceness);
    sql::Connection database = connect_(terms_.kind == LaneSettings::Kind::browsing);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !started_.empty(); }) &&
           state_ == State::running) {
      const JobId id = started_.front();
      started_.erase(started_.begin());
      --idle_threads_;
      Job job = std::move(jobs_.extract(id).mapped());
      lock.unlock();
      run(std::exchange(job, {}), database, stop);
      lock.lock();
      ++idle_threads_;
      queue_.finish(id, Clock::now());
      dispatch();
    }
  }

  void run(const Job& job, sql::Connection& database, const std::stop_token& stopping) const {
    std::stop_source unwanted;
    const auto give_up = [&unwanted] { unwanted.request_stop(); };
    const std::stop_callback on_gone(job.requester.gone, give_up);
    const std::stop_callback on_stopping(stopping, give_up);
    if (terms_.kind != LaneSettings::Kind::finishing) {
      database.abandon_on(unwanted.get_token());
    }
    try {
      job.loop->post(job.work(database));
    } catch (const std::exception&) {
      job.loop->post([failed = job.failed, failure = failure_from(std::current_exception())] {
        failed(failure);
      });
    }
  }

  LaneSettings terms_;
  Scheduler::Connect connect_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  State state_ = State::made;
  FairQueue queue_;
  JobId next_id_ = 0;
  /// A job stays here until a thread or a turn takes it.
  std::map<JobId, Job> jobs_;
  std::vector<JobId> started_;
  std::size_t idle_threads_ = 0;
  std::vector<std::jthread> threads_;
};

Turn::~Turn() {
  try {
    lane_->finish(id_);
  } catch (const std::exception& error) {
    log_warning(error.what());
  }
}

void Turn::release_slot() { lane_->free_slot(id_); }

Scheduler::Connect Scheduler::connecting_to(const std::string& database_url) {
  return [database_url](bool is_browsing) {
    return is_browsing ? sql::browsing_connection(database_url) : sql::Connection(database_url);
  };
}

Scheduler::Scheduler(const Connect& connect, const std::vector<LaneSettings>& lanes,
                     std::function<bool(const Peer&)> is_spared)
    : is_spared_(std::move(is_spared)) {
  for (const LaneSettings& terms : lanes) {
    lanes_.push_back(std::make_shared<LaneRunner>(terms, connect));
  }
}

std::shared_ptr<void> Scheduler::start() {
  std::ranges::for_each(lanes_, &LaneRunner::start);
  return {nullptr, [lanes = lanes_](void*) {
            std::ranges::for_each(lanes, &LaneRunner::stop);
            std::ranges::for_each(lanes, &LaneRunner::join);
          }};
}

void Scheduler::submit(Lane lane, Job job) {
  const bool is_spared = is_spared_ && job.requester.peer && is_spared_(*job.requester.peer);
  lanes_.at(static_cast<std::size_t>(lane))->submit(std::move(job), is_spared);
}

std::vector<Load> Scheduler::loads() const {
  std::vector<Load> loads;
  for (const auto& lane : lanes_) {
    if (lane->terms().patience.count() > 0) {
      loads.push_back(lane->load());
    }
  }
  return loads;
}

}  // namespace gloam::daemon
