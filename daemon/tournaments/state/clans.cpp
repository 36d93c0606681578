#include <fmt/format.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "daemon/tournaments/state/tournament_state.hpp"

namespace gloam::daemon {
namespace {

void check_clan_name(const std::string& clan) {
  if (clan.empty() || clan.size() > 24 || !is_alphanumeric_or(clan, " -_'") ||
      trimmed(clan) != clan || clan.find("  ") != std::string::npos) {
    throw Refusal(
        "a clan's name is 1 to 24 ASCII letters, digits, _, - or ', with single spaces between "
        "words");
  }
}

}  // namespace

std::vector<std::string> TournamentState::members_of(const std::string& clan) const {
  std::vector<std::string> names;
  if (const auto found = clans_.find(lower_case(clan)); found != clans_.end()) {
    for (const std::string& member : found->second.members) {
      if (const Entrant& entrant = entrants_.at(member); entrant.disqualification.empty()) {
        names.push_back(entrant.name);
      }
    }
  }
  return names;
}

std::string TournamentState::checked_new_clan(const std::string& clan, std::int64_t time) const {
  if (!rules_.clans) {
    throw Refusal(rules_.name + " has no clans");
  }
  if (time >= rules_.clans->freeze) {
    throw Refusal(fmt::format("the clans of {} have been frozen since {}", rules_.name,
                              moment_text(rules_.clans->freeze)));
  }
  if (clan.empty()) {
    return clan;
  }
  check_clan_name(clan);
  const auto found = clans_.find(lower_case(clan));
  if (found == clans_.end()) {
    return clan;
  }
  if (const std::int64_t count = std::ssize(members_of(clan)); count >= rules_.clans->size) {
    throw Refusal(fmt::format("the clan {} is full, with {}", found->second.name,
                              number_of(count, "member")));
  }
  return found->second.name;
}

void TournamentState::move_to_clan(Entrant& entrant, const std::string& clan) {
  if (const auto old = clans_.find(lower_case(entrant.clan)); old != clans_.end()) {
    std::erase(old->second.members, lower_case(entrant.name));
    if (old->second.members.empty()) {
      clans_.erase(old);
    }
  }
  if (!clan.empty()) {
    clans_.try_emplace(lower_case(clan), Clan{.name = clan})
        .first->second.members.push_back(lower_case(entrant.name));
  }
  entrant.clan = clan;
}

void TournamentState::apply_expel(const protocol::LedgerEntry& entry) {
  check_is_not_over(entry.time);
  Entrant& entrant = entrant_in(entry);
  const std::vector<std::string> members = members_of(entrant.clan);
  if (members.empty() || lower_case(members.front()) != lower_case(entry.fields.text("actor"))) {
    throw Refusal(fmt::format("only the captain of their clan can remove {}", entrant.name));
  }
  move_to_clan(entrant, checked_new_clan("", entry.time));
}

void TournamentState::apply_clan_name(const protocol::LedgerEntry& entry) {
  const std::string old = lower_case(entry.fields.text("clan"));
  const std::string name = entry.fields.text("name");
  if (!clans_.contains(old)) {
    throw Refusal(
        fmt::format("{} has no clan {}", rules_.name, in_quotes(entry.fields.text("clan"))));
  }
  check_clan_name(name);
  if (lower_case(name) != old && clans_.contains(lower_case(name))) {
    throw Refusal(fmt::format("{} has a clan {} already", rules_.name, name));
  }
  Clan clan = std::move(clans_.extract(old).mapped());
  clan.name = name;
  for (const std::string& member : clan.members) {
    entrants_.at(member).clan = name;
  }
  clans_[lower_case(name)] = std::move(clan);
}

}  // namespace gloam::daemon
