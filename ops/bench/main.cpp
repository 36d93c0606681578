#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>

#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "ops/bench/fixtures/benchmarks.hpp"
#include "ops/cli/commands/commands.hpp"
#include "ops/cli/settings/settings_flags.hpp"

namespace gloam::ops {
namespace {

struct Benchmark {
  const char* name;
  Figures (*measure)(BenchFixture&);
  /// Is set for benchmarks that take long or need other programs.
  bool runs_only_if_named = false;
};

constexpr auto benchmarks = std::to_array<Benchmark>({
    {"replay", measure_replay},
    {"key", measure_key},
    {"party", measure_party_key},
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
    {"recorded", measure_recorded, true},
    {"abuse", measure_abuse, true},
    {"peer", measure_peer, true},
    {"load", measure_load, true},
    {"ramp", measure_ramp, true},
    {"overload", measure_overload, true},
    {"restart", measure_restart, true},
    {"soak", measure_soak, true},
});

struct BenchOptions {
  std::vector<std::string> names;
  LoadSizes sizes;
  bool wants_json = false;
};

void add_bench_flags(CLI::App& app, BenchOptions& options) {
  app.add_option(
      "NAME", options.names,
      "replay, key, party, memory, watch, crowd, resume, seek, step, floor, descent, web or "
      "audit, which all run if none is named; or rounds, guests, recorded, abuse, peer, load, "
      "ramp, overload, restart or soak");
  const auto add_size = [&](const char* flag, std::optional<int>& size, int least, int most,
                            const char* purpose) {
    app.add_option_function<int>(
           flag, [&size](int value) { size = value; }, purpose)
        ->check(CLI::Range(least, most));
  };
  LoadSizes& sizes = options.sizes;
  add_size("--players", sizes.players, 1, 20'000, "How many play");
  add_size("--watchers", sizes.watchers, 0, 20'000, "How many watch");
  add_size("--watched", sizes.watched, 1, 20'000, "How many games they watch");
  add_size("--seconds", sizes.seconds, 1, 86'400, "How long to measure");
  add_size("--steps", sizes.steps, 1, 100, "How many steps the ramp has");
  app.add_option_function<std::string>(
         "--keys", [&sizes](const std::string& keys) { sizes.keys = keys; },
         "A random walk, or the bot's games")
      ->check(CLI::IsMember({"walk", "bot"}));
  app.add_flag("--json", options.wants_json, "Print one JSON document");
}

void run_benchmarks(const Settings& settings, const BenchOptions& options) {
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
    BenchFixture fixture(settings, options.sizes);
    for (const Figure& figure : measure(fixture)) {
      document[name][figure.name] = std::round(figure.value * 1000) / 1000;
      if (!options.wants_json) {
        fmt::print("{:<9}{:<36}{:>10.{}f}\n", name, figure.name, figure.value,
                   figure.value < 100 ? 2 : 0);
        std::fflush(stdout);
      }
    }
  }
  if (options.wants_json) {
    fmt::print("{}\n", document.dump(2));
  }
}

}  // namespace
}  // namespace gloam::ops

int main(int argc, char** argv) {
  using namespace gloam;
  std::signal(SIGPIPE, SIG_IGN);
  try {
    protocol::start_crypto();
    CLI::App app("Measure this build, on a server of its own", "gloam bench");
    ops::SettingSources sources;
    ops::BenchOptions options;
    add_settings_flags(app, sources);
    add_bench_flags(app, options);
    try {
      app.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return app.exit(request);
    } catch (const CLI::ParseError& error) {
      throw std::runtime_error(std::string(error.what()) + "; see --help");
    }
    run_benchmarks(load_settings(sources), options);
    return ops::exit_yes;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gloam: %s\n", daemon::one_line(error.what()).c_str());
    return ops::exit_trouble;
  }
}
