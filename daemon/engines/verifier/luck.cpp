#include "daemon/engines/verifier/luck.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"

namespace gloam::daemon {
namespace {

/// The number is small because each event may be run once for every trial.
constexpr std::uint32_t events_per_luck_question = 16;

std::int64_t claimed_number(const protocol::Fields& fields, std::string_view name,
                            std::int64_t least, std::int64_t most) {
  const auto number = protocol::parse_integer(fields.text(name));
  if (!number || *number < least || *number > most) {
    throw EngineError(fmt::format("the engine's luck test gave an impossible value of '{}'", name));
  }
  return *number;
}

/// Reads the reply to the events from `first` up to `end`. The engine may be untrusted, so it may
/// claim only one risk for each of those commands, in their order.
void read_risks(Luck& luck, const protocol::Reply& reply, const protocol::Log& log,
                std::int64_t first, std::int64_t end) {
  constexpr std::int64_t latest_turn = 1'000'000'000;
  if (const auto& found = reply.disagreement) {
    throw EngineError(fmt::format("in the luck test, event {} disagrees", found->event));
  }
  std::int64_t next = first;
  std::int64_t new_risks = 0;
  for (const protocol::Fields& claim : reply.milestones) {
    if (claim.text("kind") != "risk") {
      continue;
    }
    const auto event = static_cast<std::uint32_t>(claimed_number(claim, "event", next, end - 1));
    if (log[event].kind != protocol::EventKind::key &&
        log[event].kind != protocol::EventKind::time_out) {
      throw EngineError(fmt::format(
          "the engine's luck test found a risk in event {}, which is no command", event));
    }
    const std::int64_t earliest_turn = luck.risks.empty() ? 0 : luck.risks.back().turn;
    luck.risks.push_back(
        {.event = event,
         .turn = claimed_number(claim, "turn", earliest_turn, latest_turn),
         .survivals = static_cast<int>(claimed_number(claim, "survivals", 0, luck_trials - 1))});
    next = event + 1;
    ++new_risks;
  }
  luck.dangerous_commands =
      claimed_number(reply.status, "dangerous_commands", luck.dangerous_commands + new_risks,
                     luck.dangerous_commands + end - first);
}

}  // namespace

double Luck::log_product() const {
  double sum = 0;
  for (const Risk& risk : risks) {
    sum += std::log10((risk.survivals + 1.0) / (luck_trials + 1));
  }
  return sum;
}

bool Luck::is_flagged(double threshold) const { return log_product() < std::log10(threshold); }

std::optional<Luck> test_luck(const Sandbox& sandbox, const Engine& engine,
                              const protocol::Replay& replay) {
  using Clock = std::chrono::steady_clock;
  if (!protocol::lists(engine.hello.text("uses"), "luck")) {
    return std::nullopt;
  }
  // The limit on each answer alone would let a long log be drawn out for days.
  const auto deadline = Clock::now() + 2 * EngineLimits().processor_time;
  const protocol::Log log = protocol::without_voided_keys(replay.log);
  BlockingEngine tester(sandbox, *engine.image);
  tester.ask(start_question(replay.setup, {{"use", "luck"}}));
  Luck luck;
  std::int64_t sent = 0;
  for (Question& question : history_questions(log, events_per_luck_question)) {
    if (Clock::now() > deadline) {
      throw EngineError("the engine did not finish the luck test in time");
    }
    const std::int64_t first = sent;
    sent += question.event_count;
    question.event_count *= luck_trials + 1;
    read_risks(luck, tester.ask(question), log, first, sent);
  }
  return luck;
}

}  // namespace gloam::daemon
