#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

namespace gloam::daemon {

// Any thread may use these classes, and they take no lock.

/// A count, or a level that goes up and down.
class Meter {
 public:
  std::int64_t value() const { return value_.load(std::memory_order_relaxed); }
  void set(std::int64_t value) { value_.store(value, std::memory_order_relaxed); }
  void add(std::int64_t amount = 1) { value_.fetch_add(amount, std::memory_order_relaxed); }

  /// Adds one until the last copy of the result is destroyed.
  std::shared_ptr<void> hold() {
    add();
    return {this, [](Meter* meter) { meter->add(-1); }};
  }

 private:
  std::atomic<std::int64_t> value_ = 0;
};

class Histogram {
 public:
  /// `bounds` has each bucket's greatest value, in rising order. A last bucket takes the rest.
  explicit Histogram(std::vector<std::int64_t> bounds)
      : bounds_(std::move(bounds)), buckets_(bounds_.size() + 1) {}

  /// Makes a histogram of times, which are kept in microseconds.
  Histogram()
      : Histogram({250, 500, 1000, 2500, 5000, 10'000, 25'000, 50'000, 100'000, 250'000, 1'000'000,
                   5'000'000}) {}

  void observe(std::int64_t value) {
    buckets_[std::ranges::lower_bound(bounds_, value) - bounds_.begin()].add();
    sum_.add(value);
  }

  void observe_since(std::chrono::steady_clock::time_point start) {
    const auto passed = std::chrono::steady_clock::now() - start;
    observe(std::max<std::int64_t>(passed / std::chrono::microseconds(1), 0));
  }

  const std::vector<std::int64_t>& bounds() const { return bounds_; }
  const std::vector<Meter>& buckets() const { return buckets_; }
  std::int64_t sum() const { return sum_.value(); }

 private:
  std::vector<std::int64_t> bounds_;
  std::vector<Meter> buckets_;
  Meter sum_;
};

/// Remembers when something last showed that it is alive. Construction counts as such a sign.
class LastSignOfLife {
 public:
  void give() { last_ = Clock::now(); }
  bool is_recent() const { return Clock::now() - last_.load() < std::chrono::seconds(5); }

 private:
  using Clock = std::chrono::steady_clock;
  std::atomic<Clock::time_point> last_ = Clock::now();
};

}  // namespace gloam::daemon
