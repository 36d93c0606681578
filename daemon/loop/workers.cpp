#include "daemon/loop/workers.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace gloam::daemon {

struct Workers::State {
  struct Entry {
    Job job;
    OnFailure failed;
  };

  void work(const std::stop_token& stop, sql::Connection database) {
    std::unique_lock lock(mutex);
    while (changed.wait(lock, stop, [&] { return !waiting.empty(); }) && !stop.stop_requested()) {
      const Entry entry = std::move(waiting.front());
      waiting.pop_front();
      lock.unlock();
      try {
        loop.post(entry.job(database));
      } catch (const std::exception&) {
        fail(entry.failed, failure_from(std::current_exception()));
      }
      lock.lock();
    }
  }

  void fail(const OnFailure& failed, const Failure& failure) {
    loop.post([failed, failure] { failed(failure); });
  }

  Loop& loop;
  std::mutex mutex;
  std::condition_variable_any changed;
  std::deque<Entry> waiting;
  std::vector<std::jthread> threads;
};

Workers::Workers(Loop& loop, int thread_count, const std::string& database_url)
    : Workers(loop, thread_count, [database_url] { return sql::Connection(database_url); }) {}

Workers::Workers(Loop& loop, int thread_count, const std::function<sql::Connection()>& prepare)
    : state_(new State{.loop = loop}) {
  for (int count = 0; count < thread_count; ++count) {
    state_->threads.emplace_back([state = state_.get(), prepare](const std::stop_token& stop) {
      state->work(stop, prepare());
    });
  }
}

Workers::~Workers() {
  for (std::jthread& thread : state_->threads) {
    thread.request_stop();
  }
}

void Workers::submit(Job job, OnFailure failed) {
  constexpr std::size_t most_waiting = 4096;
  std::unique_lock lock(state_->mutex);
  if (state_->waiting.size() >= most_waiting) {
    state_->fail(failed, {.message = "the server is busy; try again in a moment"});
    return;
  }
  state_->waiting.push_back({std::move(job), std::move(failed)});
  lock.unlock();
  state_->changed.notify_one();
}

}  // namespace gloam::daemon
