#include "daemon/tournaments/running/tournament_scheduler.hpp"

#include <ctime>
#include <map>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/rest.hpp"
#include "daemon/tournaments/running/organiser_actions.hpp"
#include "daemon/tournaments/running/phases.hpp"
#include "game/protocol/wire/messages.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

class TournamentScheduler {
 public:
  TournamentScheduler(const std::string& database_url, EngineArchive& archive,
                      const Challenges& challenges)
      : database_(database_url), archive_(archive), challenges_(challenges) {}

  void run_round(const std::stop_token& stop) {
    if (const CurrentRules current = archive_.refresh(database_); !current.is_retired) {
      announce_challenges(current.engine);
    }
    archive_.store_needed_guests(database_);
    for (const std::string& name : sql::tournaments_needing_update(database_)) {
      if (!stop.stop_requested()) {
        attempt(name, [&] { advance_tournament(database_, archive_, name); });
      }
    }
  }

 private:
  void announce_challenges(const Engine& engine) {
    for (const Rules& rules : challenges_at(challenges_, std::time(nullptr))) {
      if (announced_[rules.name] == engine.ruleset() ||
          !protocol::lists(engine.hello.text("modes"), rules.modes.front())) {
        continue;
      }
      attempt(rules.name, [&] {
        if (sql::find_tournament(database_, rules.name)) {
          bring_up_to_date(existing_tournament(database_, rules.name), rules, engine.ruleset());
        } else {
          create_challenge(engine, rules);
        }
        announced_[rules.name] = engine.ruleset();
      });
    }
  }

  void create_challenge(const Engine& engine, const Rules& rules) {
    try {
      create_tournament(database_, archive_, engine, {sql::challenge_organiser}, rules);
    } catch (const UnfitRule&) {
      // Another node may have been quicker.
      if (!sql::find_tournament(database_, rules.name)) {
        throw;
      }
    }
  }

  // A challenge is announced a day or a week ahead. A node that cannot run the latest rules leaves
  // it alone, or two nodes would amend it by turns.
  void bring_up_to_date(const Tournament& challenge, const Rules& wanted,
                        const std::string& ruleset) {
    const std::string& phase = challenge.row.phase;
    Rules rules = challenge.rules;
    if (phase == "upcoming" && sql::latest_choice(database_) == ruleset) {
      rules.rulesets = {ruleset};
    }
    if ((phase == "upcoming" || phase == "running") &&
        rules.least_account_days < wanted.least_account_days) {
      rules.least_account_days = wanted.least_account_days;
      rules.description = wanted.description;
    }
    if (rules != challenge.rules) {
      amend_tournament(database_, archive_, {sql::challenge_organiser}, rules);
    }
  }

  // One tournament's trouble must neither stop the others nor fill the log.
  void attempt(const std::string& name, const std::function<void()>& work) {
    try {
      work();
      troubles_.erase(name);
    } catch (const std::exception& error) {
      if (std::exchange(troubles_[name], error.what()) != error.what()) {
        log_warning("tournament " + name + ": " + error.what());
      }
    }
  }

  sql::Connection database_;
  EngineArchive& archive_;
  Challenges challenges_;
  /// The ruleset that was current when each challenge was last checked.
  std::map<std::string, std::string> announced_;
  std::map<std::string, std::string> troubles_;
};

}  // namespace

void run_tournament_scheduler(const std::stop_token& stop, const std::string& database_url,
                              EngineArchive& archive, const Challenges& challenges) {
  using Clock = std::chrono::steady_clock;
  TournamentScheduler tournament_scheduler(database_url, archive, challenges);
  while (!stop.stop_requested()) {
    const auto start = Clock::now();
    try {
      tournament_scheduler.run_round(stop);
    } catch (const sql::DatabaseError&) {
      // The node's heartbeat logs an outage.
    }
    // The standings of a large tournament get at most a fifth of a core.
    const auto pause = std::clamp<Clock::duration>(
        4 * (Clock::now() - start), std::chrono::milliseconds(500), std::chrono::seconds(5));
    rest(stop, pause);
  }
}

}  // namespace gloam::daemon
