#include "tests/chaos/run/chaos_run.hpp"

#include <algorithm>
#include <map>

namespace gloam::chaos {
namespace {

using namespace std::chrono_literals;

class ChaosRun {
 public:
  ChaosRun(Estate& estate, const RunPlan& plan) : estate_(estate), plan_(plan) {
    Dice dice(plan.seed);
    bots_.reserve(plan.bot_count);
    for (std::size_t number = 0; number < plan.bot_count; ++number) {
      bots_.push_back(std::make_unique<Bot>(estate, number, dice.below(1U << 31)));
    }
  }

  Outcome run() {
    try {
      suffer_schedule();
      finish_games();
    } catch (const std::runtime_error& error) {
      outcome_.problems.emplace_back(error.what());
    }
    for (const auto& bot : bots_) {
      const Bot::Testimony testimony = bot->testify();
      std::ranges::copy(testimony.diaries, std::back_inserter(outcome_.diaries));
      outcome_.reconnections += testimony.reconnections;
      if (!testimony.trouble.empty()) {
        outcome_.problems.push_back(testimony.trouble);
      }
    }
    return outcome_;
  }

 private:
  // A fault that finds no victim joins the next round, so that every one is injected.
  void suffer_schedule() {
    constexpr int most_extra_rounds = 100;
    Round missed;
    for (const Round& round :
         draw_schedule(plan_.seed, plan_.fault_count, estate_.disk().can_be_filled())) {
      await_play();
      missed.insert(missed.end(), round.begin(), round.end());
      missed = suffer(missed);
    }
    for (int extra = 0; !missed.empty(); ++extra) {
      if (extra == most_extra_rounds) {
        throw std::runtime_error("a fault never found a victim");
      }
      await_play();
      missed = suffer(missed);
    }
    await_play();
  }

  /// Returns those that found no victim.
  Round suffer(const Round& round) {
    Round missed;
    std::multimap<Clock::time_point, std::unique_ptr<Injection>> by_end;
    const Clock::time_point start = Clock::now();
    for (auto next = round.begin(); next != round.end() || !by_end.empty(); tick()) {
      by_end.erase(by_end.begin(), by_end.upper_bound(Clock::now()));
      for (; next != round.end() && Clock::now() >= start + next->delay; ++next) {
        if (auto injection = inject(*next, estate_, bots_)) {
          by_end.emplace(Clock::now() + next->duration, std::move(injection));
          ++outcome_.faults.at(index(next->kind));
          plan_.on_fault(*next);
        } else {
          missed.push_back(*next);
          missed.back().delay = {};
        }
      }
    }
    return missed;
  }

  int answers() const {
    int count = 0;
    for (const auto& bot : bots_) {
      count += bot->answers();
    }
    return count;
  }

  void await_play() {
    const int goal = answers() + 3 * static_cast<int>(bots_.size());
    await("play did not go on", [&] { return answers() >= goal; });
  }

  void finish_games() {
    std::ranges::for_each(bots_, &Bot::finish);
    await("the games were not finished",
          [&] { return std::ranges::all_of(bots_, &Bot::has_stopped); });
    sql::Connection database(estate_.overseer_url());
    await("the verdicts did not come",
          [&] { return database.run("select from verification_jobs").empty(); });
  }

  void await(const std::string& complaint, const std::function<bool()>& condition) {
    for (const auto deadline = Clock::now() + 120s; !condition(); tick()) {
      if (Clock::now() > deadline) {
        throw std::runtime_error(complaint + " within two minutes of the last fault");
      }
    }
  }

  void tick() {
    std::this_thread::sleep_for(10ms);
    estate_.tend();
    plan_.on_tick();
  }

  Estate& estate_;
  const RunPlan& plan_;
  Bots bots_;
  Outcome outcome_;
};

}  // namespace

Outcome play_through_faults(Estate& estate, const RunPlan& plan) {
  return ChaosRun(estate, plan).run();
}

}  // namespace gloam::chaos
