#include "daemon/tournaments/state/tournament_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "game/protocol/log/setup.hpp"
#include "game/protocol/wire/bytes.hpp"

namespace gloam::daemon {
namespace {

std::string hash_field(const protocol::LedgerEntry& entry, std::string_view name) {
  std::string hex = entry.fields.text(name);
  if (hex.size() != 64 || hex.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw Refusal(fmt::format("the {} entry's {} is not 64 hexadecimal digits", entry.kind, name));
  }
  return hex;
}

}  // namespace

void TournamentState::apply(const protocol::LedgerEntry& entry) {
  using Step = void (TournamentState::*)(const protocol::LedgerEntry&);
  static constexpr auto steps = std::to_array<std::pair<std::string_view, Step>>({
      {"rules", &TournamentState::apply_rules},
      {"join", &TournamentState::apply_join},
      {"open", &TournamentState::apply_open},
      {"start", &TournamentState::apply_start},
      {"result", &TournamentState::apply_result},
      {"void", &TournamentState::apply_void},
      {"unrank", &TournamentState::apply_void},
      {"verdict", &TournamentState::apply_verdict},
      {"disqualify", &TournamentState::apply_disqualify},
      {"requalify", &TournamentState::apply_requalify},
      {"strike", &TournamentState::apply_strike},
      {"unstrike", &TournamentState::apply_strike},
      {"expel", &TournamentState::apply_expel},
      {"clan_name", &TournamentState::apply_clan_name},
      {"close", &TournamentState::apply_close},
      {"reveal", &TournamentState::apply_reveal},
      {"standings", &TournamentState::apply_standings},
  });
  if (entry.kind == "key") {
    return;
  }
  const auto* const step =
      std::ranges::find(steps, entry.kind, [](const auto& each) { return each.first; });
  if (step == steps.end()) {
    throw Refusal("a tournament has no entry of the kind " + in_quotes(entry.kind));
  }
  if (rules_.name.empty() && entry.kind != "rules") {
    throw Refusal("a tournament's first entry must be its rules");
  }
  if (const std::string name = entry.fields.text("tournament");
      !name.empty() && !rules_.name.empty() && name != rules_.name) {
    throw Refusal(fmt::format("the entry belongs to {}, not to {}", in_quotes(name), rules_.name));
  }
  (this->*step->second)(entry);
  if (entry.kind != "standings") {
    standings_hash_.clear();
  }
}

protocol::Bytes32 TournamentState::world_key(const protocol::Bytes32& secret) const {
  protocol::Writer words;
  for (const auto& [name, entrant] : entrants_) {
    if (!entrant.word.empty()) {
      words.text(name);
      words.text(entrant.word);
    }
  }
  return protocol::digest_parts(
      {"gloam tournament world key", protocol::view(secret), rules_.name, words.bytes()});
}

void TournamentState::check_is_not_over(std::int64_t time) const {
  if (has_closed_) {
    throw Refusal(rules_.name + " has closed");
  }
  if (time >= rules_.end) {
    throw Refusal(fmt::format("{} ended at {}", rules_.name, moment_text(rules_.end)));
  }
}

void TournamentState::apply_rules(const protocol::LedgerEntry& entry) {
  Rules rules = parse_rules(entry.fields.text("text"), entry.time);
  if (rules.modes.empty() || rules.rulesets.empty()) {
    throw Refusal("the rules must pin a mode and a ruleset");
  }
  if (!rules_.name.empty()) {
    check_amendment(rules, entry);
  } else if (rules.end <= entry.time) {
    throw Refusal(fmt::format("the end, {}, has already passed", moment_text(rules.end)));
  } else if (const std::string name = entry.fields.text("tournament");
             !name.empty() && name != rules.name) {
    throw Refusal(fmt::format("the entry belongs to {}, but has the rules of {}", in_quotes(name),
                              rules.name));
  } else if (rules.shares_seed) {
    secret_commitment_ = hash_field(entry, "secret_commitment");
  }
  rules_ = std::move(rules);
  if (!has_opened_) {
    commentators_.clear();
  }
  for (const std::string& name : rules_.commentators) {
    commentators_.insert(lower_case(name));
  }
}

void TournamentState::apply_open(const protocol::LedgerEntry& entry) {
  if (has_opened_ || has_closed_) {
    throw Refusal(rules_.name + (has_closed_ ? " has closed" : " is already open"));
  }
  if (entry.time < rules_.start) {
    throw Refusal(fmt::format("{} cannot open before {}", rules_.name, moment_text(rules_.start)));
  }
  if (rules_.shares_seed) {
    world_commitment_ = hash_field(entry, "world_commitment");
  }
  has_opened_ = true;
}

void TournamentState::apply_start(const protocol::LedgerEntry& entry) {
  const protocol::Fields& fields = entry.fields;
  check_is_not_over(entry.time);
  if (!has_opened_) {
    throw Refusal(
        fmt::format("{} has not opened: it starts at {}", rules_.name, moment_text(rules_.start)));
  }
  const Entrant& entrant = entrant_in(entry);
  check_is_qualified(entrant);
  const std::int64_t game_id = fields.number("game");
  if (game_id <= 0 || attempts_.contains(game_id)) {
    throw Refusal(fmt::format("game {} cannot start: its number is not a new one", game_id));
  }
  const std::string mode = fields.text("mode");
  if (const std::string ruleset = rules_.ruleset_of(mode);
      ruleset.empty() || fields.text("ruleset") != ruleset) {
    throw Refusal(fmt::format("game {} is not of the pinned mode and ruleset, {} under {}", game_id,
                              joined(rules_.modes, " or "), joined(rules_.rulesets, " or ")));
  }
  if (rules_.shares_seed && fields.text("world_commitment") != world_commitment_) {
    throw Refusal(fmt::format("game {} does not have the shared seed's world commitment", game_id));
  }
  if (fields.has("members") && fields.text("members") != joined(members_of(entrant.clan), " ")) {
    throw Refusal(fmt::format("game {} is not played by the clan of {}", game_id, entrant.name));
  }
  std::vector<std::int64_t>& games = games_by_player_[entrant.name];
  const auto latest = std::ranges::find(games.rbegin(), games.rend(), mode,
                                        [this](std::int64_t id) { return attempts_.at(id).mode; });
  if (latest != games.rend() && attempts_.at(*latest).result_index == 0) {
    throw Refusal(fmt::format("{} has an unfinished game in {}: game {} has no result",
                              entrant.name, rules_.name, *latest));
  }
  if (rules_.attempts != 0 && std::ssize(games) >= rules_.attempts) {
    throw Refusal(fmt::format("{} has no attempts left: {} allows {}", entrant.name, rules_.name,
                              number_of(rules_.attempts, "attempt")));
  }
  games.push_back(game_id);
  attempts_[game_id] = {.game_id = game_id, .player = entrant.name, .mode = mode};
}

Attempt& TournamentState::attempt_in(const protocol::LedgerEntry& entry) {
  const std::int64_t game_id = entry.fields.number("game");
  const auto found = attempts_.find(game_id);
  if (found == attempts_.end()) {
    throw Refusal(fmt::format("game {} has no start in {}", game_id, rules_.name));
  }
  if (const std::string player = entry.fields.text("player");
      lower_case(player) != lower_case(found->second.player)) {
    throw Refusal(fmt::format("game {} was started by {}, not by {}", game_id, found->second.player,
                              in_quotes(player)));
  }
  return found->second;
}

void TournamentState::apply_result(const protocol::LedgerEntry& entry) {
  Attempt& attempt = attempt_in(entry);
  if (attempt.result_index != 0) {
    throw Refusal(fmt::format("game {} already has a result, in entry {}", attempt.game_id,
                              attempt.result_index));
  }
  // An entry that is applied before it is stored has no index yet.
  attempt.result_index = std::max<std::int64_t>(entry.index, 1);
}

void TournamentState::apply_void(const protocol::LedgerEntry& entry) {
  Attempt& attempt = attempt_in(entry);
  if (attempt.result_index != 0) {
    throw Refusal(
        fmt::format("game {} cannot have a key voided after its result", attempt.game_id));
  }
  attempt.has_void = true;
}

void TournamentState::apply_verdict(const protocol::LedgerEntry& entry) {
  Attempt& attempt = attempt_in(entry);
  const std::string verdict = entry.fields.text("verdict");
  if (verdict != "verified" && verdict != "rejected" && verdict != "reported") {
    throw Refusal("a verdict is verified, rejected or reported, not " + in_quotes(verdict));
  }
  if (attempt.result_index == 0) {
    throw Refusal(fmt::format("game {} cannot have a verdict before its result", attempt.game_id));
  }
  attempt.is_rejected = verdict != "verified";
}

void TournamentState::apply_strike(const protocol::LedgerEntry& entry) {
  attempt_in(entry).is_struck = entry.kind == "strike";
}

void TournamentState::apply_close(const protocol::LedgerEntry& /*entry*/) {
  if (has_closed_) {
    throw Refusal(rules_.name + " has already closed");
  }
  has_closed_ = true;
}

void TournamentState::apply_reveal(const protocol::LedgerEntry& entry) {
  if (!has_closed_ || is_revealed_) {
    throw Refusal(rules_.name +
                  (is_revealed_ ? " is already revealed" : " cannot be revealed before its close"));
  }
  for (const auto& [game_id, attempt] : attempts_) {
    if (attempt.result_index == 0) {
      throw Refusal(
          fmt::format("game {} of {} has no result before the reveal", game_id, attempt.player));
    }
  }
  if (rules_.shares_seed) {
    const protocol::Bytes32 secret =
        protocol::to_bytes32(protocol::from_hex(hash_field(entry, "secret")));
    if (commit_to_secret(secret) != secret_commitment_) {
      throw Refusal("the revealed secret does not match the commitment published with the rules");
    }
    if (has_opened_ &&
        protocol::commit_to({.seed = {.world = world_key(secret)}}).world != world_commitment_) {
      throw Refusal(
          "the revealed secret and the entrants' words do not give the seed whose commitment was "
          "published at the opening");
    }
    secret_ = secret;
  }
  is_revealed_ = true;
}

void TournamentState::apply_standings(const protocol::LedgerEntry& entry) {
  if (!is_revealed_) {
    throw Refusal(rules_.name + " has no final standings before its reveal");
  }
  standings_hash_ = hash_field(entry, "hash");
}

std::string commit_to_secret(const protocol::Bytes32& secret) {
  return protocol::to_hex(
      protocol::digest_parts({"gloam tournament secret", protocol::view(secret)}));
}

}  // namespace gloam::daemon
