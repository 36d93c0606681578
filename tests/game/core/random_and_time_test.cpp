#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include <algorithm>
#include <vector>

#include "game/core/random/stream.hpp"
#include "game/core/time/scheduler.hpp"

namespace gloam::core {
namespace {

std::vector<int> draws(Stream stream, int count) {
  std::vector<int> values(count);
  std::ranges::generate(values, [&] { return stream.below(1 << 30); });
  return values;
}

TEST_CASE("a range that does not divide the word is still unbiased") {
  // Without rejection, results that are 2 modulo 3 would get 2 of the 2^32 words each and the
  // others 3, and so would come a quarter of the time instead of a third.
  constexpr int bound = 3 << 29;
  constexpr int trials = 30'000;
  Stream stream({}, "bias");
  std::array<int, 3> by_remainder{};
  std::array<int, 3> by_third{};
  for (int trial = 0; trial < trials; ++trial) {
    const int value = stream.below(bound);
    ++by_remainder.at(value % 3);
    ++by_third.at(value >> 29);
  }
  for (int part = 0; part < 3; ++part) {
    CHECK(std::abs(by_remainder[part] - trials / 3) < 400);
    CHECK(std::abs(by_third[part] - trials / 3) < 400);
  }
}

TEST_CASE("draws stay in their range") {
  rc::prop("between", [](const Secret& secret, std::int16_t least, std::uint16_t span) {
    const int value = Stream(secret, "range").between(least, least + span);
    RC_ASSERT(value >= least);
    RC_ASSERT(value <= least + span);
  });
}

TEST_CASE("a stream depends on its secret and its name alone") {
  const std::vector<int> first = draws(Stream({1}, "combat"), 200);
  CHECK(first == draws(Stream({1}, "combat"), 200));
  std::vector<int> all = first;
  for (const Stream& other : {Stream({1}, "minds"), Stream({2}, "combat")}) {
    std::ranges::copy(draws(other, 200), std::back_inserter(all));
  }
  std::ranges::sort(all);
  CHECK(std::ranges::adjacent_find(all) == all.end());
}

TEST_CASE("the earliest tick acts first and the lowest handle wins a tie") {
  rc::prop("order", [] {
    const auto delays = *rc::gen::container<std::vector<int>>(20, rc::gen::inRange(0, 6));
    Scheduler scheduler;
    std::vector<std::pair<int, Handle>> expected;
    for (Handle handle = 19; handle >= 0; --handle) {
      scheduler.schedule(handle, delays[handle]);
      expected.emplace_back(delays[handle], handle);
    }
    std::ranges::sort(expected);
    for (const auto& appointment : expected) {
      RC_ASSERT(scheduler.advance() == appointment.second);
      RC_ASSERT(scheduler.now() == appointment.first);
      scheduler.remove(appointment.second);
    }
  });
}

TEST_CASE("a change of speed applies to the pending action") {
  Scheduler scheduler;
  scheduler.schedule(1, 80);
  scheduler.schedule(2, 100);
  scheduler.rescale(2, 100, 200);
  CHECK(scheduler.advance() == 2);
  CHECK(scheduler.now() == 50);
}

}  // namespace
}  // namespace gloam::core
