#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "daemon/system/text.hpp"
#include "ops/bench/benchmarks.hpp"
#include "ops/commands/commands.hpp"

namespace gloam::ops {
namespace {

struct Benchmark {
  const char* name;
  Figures (*measure)(Workshop&);
  /// It takes long, or needs other programs.
  bool runs_only_if_named = false;
};

constexpr auto benchmarks = std::to_array<Benchmark>({
    {"replay", measure_replay},
    {"key", measure_key},
    {"memory", measure_memory},
    {"watch", measure_watch},
    {"crowd", measure_crowd},
    {"resume", measure_resume},
    {"seek", measure_seek},
    {"step", measure_step},
    {"descent", measure_descent},
    {"floor", measure_floor},
    {"web", measure_web},
    {"audit", measure_audit},
    {"rounds", measure_rounds, true},
    {"guests", measure_guests, true},
    {"abuse", measure_abuse, true},
    {"peer", measure_peer, true},
    {"load", measure_load, true},
    {"ramp", measure_ramp, true},
    {"restart", measure_restart, true},
    {"soak", measure_soak, true},
});

}  // namespace

int bench_command(const Settings& settings, const BenchOptions& options) {
  std::vector<std::string> known;
  std::ranges::transform(benchmarks, std::back_inserter(known), &Benchmark::name);
  for (const std::string& name : options.names) {
    if (std::ranges::count(known, name) == 0) {
      throw std::runtime_error("there is no benchmark " + daemon::in_quotes(name) +
                               "; there are: " + daemon::joined(known, ", "));
    }
  }

  auto document = nlohmann::ordered_json::object();
  for (const auto& [name, measure, runs_only_if_named] : benchmarks) {
    if (options.names.empty() ? runs_only_if_named : std::ranges::count(options.names, name) == 0) {
      continue;
    }
    Workshop workshop(settings, options.sizes);
    for (const Figure& figure : measure(workshop)) {
      document[name][figure.name] = std::round(figure.value * 1000) / 1000;
      if (!options.wants_json) {
        fmt::print("{:<8}{:<36}{:>10.{}f}\n", name, figure.name, figure.value,
                   figure.value < 100 ? 2 : 0);
        std::fflush(stdout);
      }
    }
  }
  if (options.wants_json) {
    fmt::print("{}\n", document.dump(2));
  }
  return exit_yes;
}

}  // namespace gloam::ops
