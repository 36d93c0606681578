#include "tests/chaos/run/schedule.hpp"

#include <catch2/catch.hpp>

#include <set>

namespace gloam::chaos {
namespace {

std::multiset<FaultKind> kinds_in(const std::vector<Round>& rounds) {
  std::multiset<FaultKind> kinds;
  for (const Round& round : rounds) {
    for (const Fault& fault : round) {
      kinds.insert(fault.kind);
    }
  }
  return kinds;
}

}  // namespace

TEST_CASE("a seed gives one schedule") {
  CHECK(draw_schedule(7, 100, true) == draw_schedule(7, 100, true));
  CHECK(draw_schedule(7, 100, true) != draw_schedule(8, 100, true));
}

TEST_CASE("every kind of fault comes equally often") {
  const auto kinds = kinds_in(draw_schedule(GENERATE(1U, 2U, 3U), 2 * fault_names.size(), true));
  for (std::size_t kind = 0; kind < fault_names.size(); ++kind) {
    CHECK(kinds.count(static_cast<FaultKind>(kind)) == 2);
  }
}

TEST_CASE("a disk that is not the run's own is never filled") {
  const auto kinds = kinds_in(draw_schedule(1, 100, false));
  CHECK(kinds.size() == 100);
  CHECK_FALSE(kinds.contains(FaultKind::fill_disk));
}

}  // namespace gloam::chaos
