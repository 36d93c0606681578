#include "daemon/tournaments/state/trophies.hpp"

#include <algorithm>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

bool does_deed(const VerifiedGame& game, const Deed& deed) {
  const auto meets = [](const std::string& wanted, const std::string& actual) {
    return wanted.empty() || folded(wanted) == folded(actual);
  };
  const auto is_wanted = [&](const sql::Milestone& milestone) {
    return meets(deed.milestone, milestone.kind) &&
           lower_case(milestone.text).find(lower_case(deed.text)) != std::string::npos;
  };
  const protocol::Fields& result = game.result;
  return meets(deed.outcome, result.text("outcome")) &&
         meets(deed.background, result.text("background")) &&
         meets(deed.people, result.text("people")) &&
         (deed.least_depth == 0 || result.number("depth") >= deed.least_depth) &&
         (deed.most_turns == 0 || result.number("turns") <= deed.most_turns) &&
         ((deed.milestone.empty() && deed.text.empty()) ||
          std::ranges::any_of(game.milestones, is_wanted));
}

std::vector<TrophyHolder> holders_of(const Trophy& trophy, std::span<const CountedGame> games) {
  std::vector<TrophyHolder> holders;
  for (const auto& [attempt, verified] : games) {
    if (std::ranges::count(holders, attempt->player, &TrophyHolder::player) != 0 ||
        !does_deed(*verified, trophy.deed)) {
      continue;
    }
    holders.push_back(
        {.trophy = trophy.name, .player = attempt->player, .game_id = attempt->game_id});
    if (trophy.award == Trophy::Award::first) {
      break;
    }
    if (std::ssize(holders) > trophy.most_holders) {
      return {};
    }
  }
  return holders;
}

}  // namespace

std::vector<TrophyHolder> award_trophies(const std::vector<Trophy>& trophies,
                                         std::span<const CountedGame> games) {
  std::vector<TrophyHolder> holders;
  for (const Trophy& trophy : trophies) {
    std::ranges::move(holders_of(trophy, games), std::back_inserter(holders));
  }
  return holders;
}

}  // namespace gloam::daemon
