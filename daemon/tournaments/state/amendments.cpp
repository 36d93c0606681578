#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/state/tournament_state.hpp"

namespace gloam::daemon {
namespace {

void check_keeps_what_was_played(const Rules& old, const Rules& amended) {
  const auto keep = [&](bool is_kept, std::string_view consequence) {
    if (!is_kept) {
      throw Refusal(fmt::format("{} has opened, so {}", old.name, consequence));
    }
  };
  keep(amended.start == old.start, "its start must stay " + toml_moment(old.start));
  keep(amended.modes == old.modes, "its mode must stay " + joined(old.modes, ", "));
  keep(amended.rulesets == old.rulesets, "its ruleset must stay " + joined(old.rulesets, ", "));
  keep(amended.blitz == old.blitz, "its blitz clock cannot change");
  keep(amended.scoring == old.scoring && amended.counted_games == old.counted_games &&
           amended.score_by == old.score_by && amended.counting == old.counting,
       "its scoring cannot change");
  keep(amended.tie_breaks == old.tie_breaks, "its tie-breaks cannot change");
  keep(amended.attempts == 0 || (old.attempts != 0 && amended.attempts >= old.attempts),
       "it cannot allow fewer attempts");
  keep(old.scoring != Scoring::trophy_points ||
           std::ranges::all_of(amended.trophies,
                               [&](const Trophy& trophy) {
                                 return trophy.points == 0 ||
                                        std::ranges::count(old.trophies, trophy) != 0;
                               }),
       "a new trophy can have no points");
  for (const Trophy& trophy : old.trophies) {
    keep(std::ranges::count(amended.trophies, trophy) != 0,
         fmt::format("its trophy {} cannot change or go", in_quotes(trophy.name)));
  }
}

}  // namespace

void TournamentState::check_amendment(const Rules& amended,
                                      const protocol::LedgerEntry& entry) const {
  if (has_closed_) {
    throw Refusal(rules_.name + " has closed, so its rules cannot change");
  }
  if (amended.name != rules_.name) {
    throw Refusal(fmt::format("an amendment cannot change the name, {}", rules_.name));
  }
  if (amended.shares_seed != rules_.shares_seed) {
    throw Refusal("an amendment cannot change whether the seed is shared");
  }
  if (const std::string commitment = entry.fields.text("secret_commitment");
      !commitment.empty() && commitment != secret_commitment_) {
    throw Refusal("an amendment cannot change the commitment to the secret");
  }
  if (amended.end != rules_.end && amended.end <= entry.time) {
    throw Refusal(
        fmt::format("the new end, {}, has already passed: to stop now, close the tournament",
                    moment_text(amended.end)));
  }
  if (has_opened_) {
    check_keeps_what_was_played(rules_, amended);
  }
  check_keeps_entrants(amended);
  check_keeps_clans(amended, entry.time);
}

void TournamentState::check_keeps_entrants(const Rules& amended) const {
  for (const auto& [key, entrant] : entrants_) {
    if (entrant.disqualification.empty() && !admits(amended, key)) {
      throw Refusal(fmt::format("{} has joined, and so must be among the invited", entrant.name));
    }
  }
  for (const std::string& name : amended.commentators) {
    if (entrants_.contains(lower_case(name))) {
      throw Refusal(name + " is an entrant, and so cannot be a commentator");
    }
  }
}

void TournamentState::check_keeps_clans(const Rules& amended, std::int64_t time) const {
  for (const auto& [key, clan] : clans_) {
    const std::int64_t members = std::ssize(members_of(key));
    if (!amended.clans || members > amended.clans->size) {
      throw Refusal(
          fmt::format("the clan {} already has {}, and the rules must leave room for them",
                      clan.name, number_of(members, "member")));
    }
  }
  if (!clans_.empty() && rules_.clans && amended.clans && rules_.clans->freeze <= time &&
      rules_.clans->freeze != rules_.end && amended.clans->freeze > time) {
    throw Refusal(fmt::format("the clans have been frozen since {}, and stay so",
                              moment_text(rules_.clans->freeze)));
  }
}

}  // namespace gloam::daemon
