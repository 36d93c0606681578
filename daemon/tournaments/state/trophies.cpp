#include "daemon/tournaments/state/trophies.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

bool field_has(const protocol::Fields& result, const std::string& field,
               const std::string& wanted) {
  if (field == "cause") {
    return lower_case(result.text(field)).find(lower_case(wanted)) != std::string::npos;
  }
  return (',' + folded(result.text(field)) + ',').find(',' + folded(wanted) + ',') !=
         std::string::npos;
}

std::vector<TrophyHolder> holders_of(const Trophy& trophy, std::span<const CountedGame> games) {
  std::vector<TrophyHolder> holders;
  std::set<std::string> players;
  for (const CountedGame& game : games) {
    const Attempt* const attempt = game.attempt;
    if (!does_deed(game, trophy.deed) || !players.insert(attempt->player).second) {
      continue;
    }
    holders.push_back(
        {.trophy = trophy.name, .player = attempt->player, .game_id = attempt->game_id});
    if (trophy.award == Trophy::Award::first) {
      break;
    }
    if (trophy.award == Trophy::Award::rare && std::ssize(holders) > trophy.most_holders) {
      return {};
    }
  }
  return holders;
}

}  // namespace

bool does_deed(const CountedGame& game, const Deed& deed) {
  const protocol::Fields& result = game.verified->result;
  const auto meets = [](const std::string& wanted, const std::string& actual) {
    return wanted.empty() || folded(wanted) == folded(actual);
  };
  const auto is_wanted = [&](const sql::Milestone& milestone) {
    return meets(deed.milestone, milestone.kind) &&
           lower_case(milestone.text).find(lower_case(deed.text)) != std::string::npos;
  };
  const auto has_all = [&](const auto& condition) {
    return std::ranges::all_of(condition.second,
                               std::bind_front(field_has, std::cref(result), condition.first));
  };
  return meets(deed.outcome, result.text("outcome")) && meets(deed.mode, game.attempt->mode) &&
         meets(deed.background, result.text("background")) &&
         meets(deed.people, result.text("people")) &&
         (deed.least_depth == 0 || result.number("depth") >= deed.least_depth) &&
         (deed.most_turns == 0 || result.number("turns") <= deed.most_turns) &&
         std::ranges::all_of(deed.has, has_all) &&
         std::ranges::all_of(
             deed.least,
             [&](const auto& least) { return result.number(least.first) >= least.second; }) &&
         ((deed.milestone.empty() && deed.text.empty()) ||
          std::ranges::any_of(game.verified->milestones, is_wanted));
}

std::vector<TrophyHolder> award_trophies(const std::vector<Trophy>& trophies,
                                         std::span<const CountedGame> games) {
  std::vector<TrophyHolder> holders;
  for (const Trophy& trophy : trophies) {
    std::ranges::move(holders_of(trophy, games), std::back_inserter(holders));
  }
  return holders;
}

}  // namespace gloam::daemon
