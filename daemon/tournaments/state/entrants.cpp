#include <fmt/core.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "daemon/tournaments/state/tournament_state.hpp"

namespace gloam::daemon {

Entrant& TournamentState::entrant_in(const protocol::LedgerEntry& entry) {
  const std::string player = entry.fields.text("player");
  const auto found = entrants_.find(lower_case(player));
  if (found == entrants_.end()) {
    throw Refusal(fmt::format("{} has not joined {}", in_quotes(player), rules_.name));
  }
  return found->second;
}

void TournamentState::check_is_qualified(const Entrant& entrant) const {
  if (!entrant.disqualification.empty()) {
    throw Refusal(fmt::format("{} is disqualified from {}: {}", entrant.name, rules_.name,
                              entrant.disqualification));
  }
}

void TournamentState::check_may_enter(const protocol::LedgerEntry& entry) const {
  const std::string player = entry.fields.text("player");
  if (player.empty() || player.size() > 64 || printable(player) != player) {
    throw Refusal(in_quotes(player) + " is not a player's name");
  }
  if (!admits(rules_, player)) {
    throw Refusal(fmt::format("{} is by invitation, and {} is not invited", rules_.name, player));
  }
  if (commentators_.contains(lower_case(player))) {
    throw Refusal(fmt::format("{} cannot enter {}, since a commentator sees its dungeon", player,
                              rules_.name));
  }
  const auto created = protocol::parse_integer(entry.fields.text("account_created"));
  const std::int64_t latest =
      std::max(rules_.start, entry.time) - rules_.least_account_days * seconds_in_a_day;
  if (rules_.least_account_days != 0 && (!created || *created > latest)) {
    throw Refusal(fmt::format("{} is for accounts at least {} old, and {}'s is newer", rules_.name,
                              number_of(rules_.least_account_days, "day"), player));
  }
}

bool TournamentState::admits(const Rules& rules, std::string_view player) {
  return rules.invited.empty() ||
         std::ranges::count(rules.invited, lower_case(player), lower_case) != 0;
}

void TournamentState::check_new_word(const std::string& word, std::int64_t time) const {
  if (!rules_.shares_seed) {
    throw Refusal(rules_.name + " has no shared seed to add a word to");
  }
  if (has_opened_ || time >= rules_.start) {
    throw Refusal(rules_.name + " has started, so no word can be added to its seed or changed");
  }
  if (word.size() > 64 || printable(word) != word) {
    throw Refusal("a word is 1 to 64 printable ASCII characters");
  }
}

void TournamentState::apply_join(const protocol::LedgerEntry& entry) {
  check_is_not_over(entry.time);
  const std::string player = entry.fields.text("player");
  const auto known = entrants_.find(lower_case(player));
  Entrant entrant = known == entrants_.end() ? Entrant{.name = player} : known->second;
  if (known == entrants_.end()) {
    check_may_enter(entry);
  }
  check_is_qualified(entrant);
  if (const std::string word = entry.fields.text("word"); word != entrant.word) {
    check_new_word(word, entry.time);
    entrant.word = word;
  }
  if (const std::string clan = entry.fields.text("clan");
      lower_case(clan) != lower_case(entrant.clan)) {
    move_to_clan(entrant, checked_new_clan(clan, entry.time));
  }
  entrants_[lower_case(player)] = std::move(entrant);
}

void TournamentState::apply_disqualify(const protocol::LedgerEntry& entry) {
  Entrant& entrant = entrant_in(entry);
  if (!entrant.disqualification.empty()) {
    throw Refusal(fmt::format("{} is already disqualified from {}", entrant.name, rules_.name));
  }
  const std::string reason = entry.fields.text("reason");
  if (trimmed(reason).empty() || reason.size() > 200 || printable(reason) != reason) {
    throw Refusal("a disqualification needs a reason of 1 to 200 printable ASCII characters");
  }
  entrant.disqualification = reason;
}

// The place that the player freed may have been taken.
void TournamentState::apply_requalify(const protocol::LedgerEntry& entry) {
  Entrant& entrant = entrant_in(entry);
  if (entrant.disqualification.empty()) {
    throw Refusal(fmt::format("{} is not disqualified from {}", entrant.name, rules_.name));
  }
  const bool has_room = rules_.clans && std::ssize(members_of(entrant.clan)) < rules_.clans->size;
  move_to_clan(entrant, has_room ? std::string(entrant.clan) : "");
  entrant.disqualification.clear();
}

}  // namespace gloam::daemon
