#include <nlohmann/json.hpp>

#include "ops/bench/fixtures/benchmarks.hpp"

namespace gloam::ops {

Figures measure_floor(BenchFixture& fixture) {
  const auto report = nlohmann::json::parse(fixture.run_tools({"map", "--bench", "--json"}));
  return {{"mean_ms", report.at("mean_ms")},
          {"worst_ms", report.at("worst_ms")},
          {"floors", report.at("floors")}};
}

}  // namespace gloam::ops
