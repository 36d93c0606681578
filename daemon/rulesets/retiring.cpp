#include "daemon/rulesets/retiring.hpp"

#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/rulesets/announcing.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "sql/store/engines/rulesets.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

std::string unranked_because(const std::string& reason) {
  return "This game is unranked, as its rules were retired" +
         (reason.empty() ? "." : ": " + reason);
}

void tell_ranked_players(sql::Connection& database, const std::string& ruleset,
                         const std::string& message) {
  for (const std::string& name : sql::ranked_players_under(database, ruleset)) {
    sql::send_notice(database, {sql::Notice::Kind::message, name, message});
  }
}

}  // namespace

std::string retire_ruleset(sql::Connection& database, const std::string& ruleset,
                           const std::string& reason) {
  constexpr std::size_t longest_reason = 150;
  if (reason.size() > longest_reason || printable(reason) != reason) {
    throw Refusal(fmt::format("a reason is up to {} characters of plain ASCII", longest_reason));
  }
  require_known_ruleset(database, ruleset);
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  const bool is_news = sql::begin_retirement(database, ruleset, reason);
  if (is_news) {
    tell_ranked_players(database, ruleset, unranked_because(reason));
    announce_ruleset_change(database, ruleset_operator, "retire",
                            {{"ruleset", ruleset}, {"reason", reason}});
  }
  transaction.commit();

  std::string answer =
      fmt::format("Ruleset {} {}: {} left the ranking.", ruleset,
                  is_news ? "is retired" : "was retired already",
                  number_of(sql::apply_retirement_to_ranks(database, ruleset), "game"));
  if (sql::latest_choice(database) == ruleset) {
    answer += "\nIt is the current one, so new games are unranked until you add or use another.";
  }
  for (const std::string& name : sql::open_tournaments_under(database, ruleset)) {
    answer += fmt::format("\nThe tournament {} has it, and takes no new game.", name);
  }
  return answer;
}

std::string reinstate_ruleset(sql::Connection& database, const std::string& ruleset) {
  require_known_ruleset(database, ruleset);
  sql::Transaction transaction(database);
  sql::lock_rulesets(database);
  const bool is_news = sql::end_retirement(database, ruleset);
  if (is_news) {
    tell_ranked_players(database, ruleset, "This game is ranked again: its rules are reinstated.");
    announce_ruleset_change(database, ruleset_operator, "reinstate", {{"ruleset", ruleset}});
  }
  transaction.commit();
  return fmt::format("Ruleset {} {}: {} came back to the ranking.", ruleset,
                     is_news ? "is reinstated" : "is not retired",
                     number_of(sql::apply_retirement_to_ranks(database, ruleset), "game"));
}

std::string retirement_notice(sql::Connection& database, std::int64_t game_id) {
  const auto retirement = sql::retirement_of_game(database, game_id);
  return retirement ? unranked_because(retirement->reason) : "";
}

}  // namespace gloam::daemon
