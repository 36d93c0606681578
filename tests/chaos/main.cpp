#include <fmt/chrono.h>
#include <fmt/core.h>
#include <getopt.h>

#include <csignal>

#include "tests/chaos/run/organiser.hpp"
#include "tests/chaos/run/report.hpp"

namespace gloam::chaos {
namespace {

constexpr const char* usage =
    "usage: ops/chaos [--seed N] [--faults N] [--bots N] [--programs FOLDER] [--logs FOLDER]";

volatile std::sig_atomic_t is_interrupted = 0;

struct Arguments {
  RunPlan plan{.seed = std::random_device()() % 1'000'000, .fault_count = 100};
  std::filesystem::path programs = test::gloam_program().parent_path();
  std::filesystem::path logs;
};

int number_argument(std::string_view name, int least, int most) {
  const auto number = protocol::parse_integer(optarg);
  if (!number || *number < least || *number > most) {
    throw std::invalid_argument(
        fmt::format("--{} takes a number from {} to {}", name, least, most));
  }
  return static_cast<int>(*number);
}

Arguments read_arguments(int count, char** words) {
  const auto options = std::to_array<option>({{"seed", required_argument, nullptr, 's'},
                                              {"faults", required_argument, nullptr, 'f'},
                                              {"bots", required_argument, nullptr, 'b'},
                                              {"programs", required_argument, nullptr, 'p'},
                                              {"logs", required_argument, nullptr, 'l'},
                                              {}});
  Arguments arguments;
  for (int letter = 0; (letter = getopt_long(count, words, "", options.data(), nullptr)) != -1;) {
    switch (letter) {
      case 's':
        arguments.plan.seed = number_argument("seed", 0, std::numeric_limits<int>::max());
        break;
      case 'f':
        arguments.plan.fault_count = number_argument("faults", 0, 10'000);
        break;
      case 'b':
        arguments.plan.bot_count = number_argument("bots", 1, 32);
        break;
      case 'p':
        arguments.programs = optarg;
        break;
      case 'l':
        arguments.logs = optarg;
        break;
      default:
        throw std::invalid_argument(usage);
    }
  }
  if (optind != count) {
    throw std::invalid_argument(usage);
  }
  return arguments;
}

Problems check_all(const Deployment& deployment, const Outcome& outcome) {
  sql::Connection database(deployment.admin_url());
  Problems problems;
  // `gloam verify` comes last, because it would publish a line that the nodes had lost.
  for (const Problems& found :
       {check_diaries(database, outcome.diaries), check_endings(database),
        check_seen_turns(database, outcome.seen_turns), check_resumptions(outcome.resumptions),
        check_tournaments(deployment, deployment.fingerprint()), check_by_commands(deployment)}) {
    problems.insert(problems.end(), found.begin(), found.end());
  }
  return problems;
}

void print_problems(const Problems& problems) {
  for (const std::string& problem : problems) {
    fmt::print("BROKEN: {}\n", problem);
  }
}

int run_chaos(Arguments arguments) {
  RunPlan& plan = arguments.plan;
  const auto start = Clock::now();
  fmt::print("seed {}\n", plan.seed);
  Deployment deployment(arguments.programs);
  if (!deployment.disk().can_be_filled()) {
    fmt::print("The disk will not be filled: {}\n", deployment.disk().refusal());
  }
  plan.on_fault = [](const Fault& fault) {
    fmt::print(stderr, "{:%T} {}{}, {}\n", fmt::gmtime(std::time(nullptr)),
               fault_names.at(index(fault.kind)), fault.is_harsh ? " (harsh)" : "", fault.duration);
  };
  plan.on_tick = [] {
    if (is_interrupted != 0) {
      throw std::logic_error("interrupted");
    }
  };
  const Outcome outcome = play_through_faults(deployment, plan);
  if (!arguments.logs.empty()) {
    keep_logs(deployment, arguments.logs);
  }
  print_problems(outcome.problems);
  fmt::print("{}", describe(outcome, deployment));
  const Problems problems = check_all(deployment, outcome);
  print_problems(problems);
  const std::size_t broken = outcome.problems.size() + problems.size();
  fmt::print("seed {}: {} broken promises in {}\n", plan.seed, broken,
             std::chrono::round<std::chrono::seconds>(Clock::now() - start));
  return broken == 0 ? 0 : 1;
}

}  // namespace

}  // namespace gloam::chaos

int main(int count, char** words) {
  using namespace gloam::chaos;
  // The run must unwind, to continue the processes that it has stopped.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, [](int) { is_interrupted = 1; });
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    return run_chaos(read_arguments(count, words));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "chaos: %s\n", error.what());
    return 2;
  }
}
