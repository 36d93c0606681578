#include "tests/chaos/run/chaos_run.hpp"

#include <algorithm>
#include <list>
#include <map>

#include "tests/chaos/run/organiser.hpp"

namespace gloam::chaos {
namespace {

using namespace std::chrono_literals;

class ChaosRun {
 public:
  ChaosRun(Deployment& deployment, const RunPlan& plan) : deployment_(deployment), plan_(plan) {
    constexpr std::size_t entrant_count = 2;
    Dice dice(plan.seed);
    const auto seed = [&] { return dice.below(1U << 31); };
    bots_.reserve(plan.bot_count + entrant_count);
    for (std::size_t number = 0; number < plan.bot_count + entrant_count; ++number) {
      bots_.push_back(std::make_unique<Bot>(deployment, number, seed(), number >= plan.bot_count));
    }
    for (const Watcher::Way way : {Watcher::Way::terminal, Watcher::Way::web}) {
      watchers_.emplace_back(deployment, bots_.front()->name(), way, seed());
      entrants_watchers_.emplace_back(deployment, bots_.back()->name(), way, seed());
    }
    for (const auto kind :
         {GuestBot::Kind::hacker, GuestBot::Kind::stayer, GuestBot::Kind::roamer}) {
      guest_bots_.emplace_back(deployment, kind, seed());
    }
    organiser_.emplace(deployment);
  }

  Outcome run() {
    try {
      inject_schedule();
      finish_games();
    } catch (const std::runtime_error& error) {
      outcome_.problems.emplace_back(error.what());
    }
    gather_observations();
    return outcome_;
  }

 private:
  void gather_observations() {
    const auto note = [&](const std::string& name, const std::string& trouble) {
      if (!trouble.empty()) {
        outcome_.problems.push_back(name + " failed: " + trouble);
      }
    };
    note("the organiser", organiser_->stop());
    for (auto* const watchers : {&watchers_, &entrants_watchers_}) {
      for (Watcher& watcher : *watchers) {
        note(watcher.name(), watcher.stop());
        std::ranges::copy(watcher.seen_turns(), std::back_inserter(outcome_.seen_turns));
        outcome_.refused_watchers += watcher.refusal_count();
      }
    }
    for (GuestBot& bot : guest_bots_) {
      note(bot.name(), bot.stop());
      std::ranges::copy(bot.resumptions(), std::back_inserter(outcome_.resumptions));
    }
    for (const auto& bot : bots_) {
      const Bot::Observations observations = bot->stop_and_report();
      std::ranges::copy(observations.diaries, std::back_inserter(outcome_.diaries));
      outcome_.reconnections += observations.reconnections;
      if (!observations.trouble.empty()) {
        outcome_.problems.push_back(observations.trouble);
      }
    }
  }

  // A fault that finds no victim joins the next round, so that every one is injected.
  void inject_schedule() {
    constexpr int most_extra_rounds = 100;
    Round missed;
    for (const Round& round :
         draw_schedule(plan_.seed, plan_.fault_count, deployment_.disk().can_be_filled())) {
      await_play();
      missed.insert(missed.end(), round.begin(), round.end());
      missed = inject_round(missed);
    }
    for (int extra = 0; !missed.empty(); ++extra) {
      if (extra == most_extra_rounds) {
        throw std::runtime_error("a fault never found a victim");
      }
      await_play();
      missed = inject_round(missed);
    }
    await_play();
  }

  /// Returns the faults that found no victim.
  Round inject_round(const Round& round) {
    Round missed;
    std::multimap<Clock::time_point, std::unique_ptr<Injection>> by_end;
    const Clock::time_point start = Clock::now();
    Clock::time_point database_calm_at;
    for (auto next = round.begin(); next != round.end() || !by_end.empty(); tick()) {
      const Clock::time_point now = Clock::now();
      by_end.erase(by_end.begin(), by_end.upper_bound(now));
      for (; next != round.end() && Clock::now() >= start + next->delay; ++next) {
        const bool must_wait = next->kind == FaultKind::promote_standby && now < database_calm_at;
        if (auto injection = must_wait ? nullptr : inject(*next, deployment_, bots_)) {
          const Clock::time_point end = Clock::now() + next->duration;
          by_end.emplace(end, std::move(injection));
          database_calm_at =
              disturbs_database(next->kind) ? std::max(database_calm_at, end) : database_calm_at;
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
    const int goal = answers() + 3 * static_cast<int>(plan_.bot_count);
    const std::vector<int> seen_turns = counts_of(watchers_, &Watcher::seen_turn_count);
    const std::vector<int> guest_answers = counts_of(guest_bots_, &GuestBot::answers);
    await("play did not go on", [&] { return answers() >= goal; });
    await_each(guest_bots_, &GuestBot::answers, guest_answers);
    await_each(watchers_, &Watcher::seen_turn_count, seen_turns);
  }

  template <typename User>
  static std::vector<int> counts_of(const std::list<User>& users, int (User::*count)() const) {
    std::vector<int> counts(users.size());
    std::ranges::transform(users, counts.begin(), count);
    return counts;
  }

  template <typename User>
  void await_each(const std::list<User>& users, int (User::*count)() const,
                  const std::vector<int>& before) {
    auto earlier = before.begin();
    for (const User& user : users) {
      await(user.name() + " did not recover", [&] { return (user.*count)() > *earlier; });
      ++earlier;
    }
  }

  void finish_games() {
    sql::Connection database(deployment_.admin_url());
    await("nobody played in a tournament", [&] {
      return !database
                  .run(
                      "select from games where tournament_id is not null and ended_at is not null "
                      "limit 1")
                  .empty();
    });
    organiser_->stop();
    std::ranges::for_each(bots_, &Bot::finish);
    std::ranges::for_each(guest_bots_, &GuestBot::finish);
    await("the games were not finished", [&] {
      return std::ranges::all_of(bots_, &Bot::has_stopped) &&
             std::ranges::all_of(guest_bots_, &GuestBot::has_stopped);
    });
    await("the tournaments did not close",
          [&] { return database.run("select from tournaments where closed_at is null").empty(); });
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
    deployment_.restart_if_down();
    plan_.on_tick();
  }

  Deployment& deployment_;
  const RunPlan& plan_;
  Bots bots_;
  std::list<Watcher> watchers_;
  /// These watchers are often refused, so nothing waits for them.
  std::list<Watcher> entrants_watchers_;
  std::list<GuestBot> guest_bots_;
  std::optional<Organiser> organiser_;
  Outcome outcome_;
};

}  // namespace

Outcome play_through_faults(Deployment& deployment, const RunPlan& plan) {
  return ChaosRun(deployment, plan).run();
}

}  // namespace gloam::chaos
