#include <nlohmann/json.hpp>

#include "ops/bench/benchmarks.hpp"

namespace gloam::ops {

Figures measure_floor(Workshop& workshop) {
  const auto report = nlohmann::json::parse(workshop.run_tools({"map", "--bench", "--json"}));
  return {{"mean_ms", report.at("mean_ms")},
          {"worst_ms", report.at("worst_ms")},
          {"floors", report.at("floors")}};
}

}  // namespace gloam::ops
