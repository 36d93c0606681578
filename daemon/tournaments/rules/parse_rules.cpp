#include <fmt/core.h>

#include <set>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/document.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

constexpr auto tournament_keys = std::to_array<std::string_view>(
    {"name", "title", "description", "start", "end", "mode", "ruleset", "attempts", "scoring",
     "counted_games", "tie_breaks", "invited", "account_days", "shared_seed", "commentators",
     "screen_delay", "clans", "blitz", "trophy"});
constexpr auto clan_keys = std::to_array<std::string_view>({"size", "freeze"});
constexpr auto blitz_keys =
    std::to_array<std::string_view>({"move_seconds", "bank_seconds", "pauses", "pause_seconds"});
constexpr auto trophy_keys =
    std::to_array<std::string_view>({"name", "award", "most_holders", "outcome", "background",
                                     "people", "milestone", "text", "least_depth", "most_turns"});

/// TOML gives a key to the heading above it, which surprises people.
void check_table_keys(const FileValue& table, std::span<const std::string_view> known) {
  const auto is_among = [](std::span<const std::string_view> keys, const std::string& key) {
    return folded(nearest_word(key, keys)) == folded(key);
  };
  for (const FileValue& child : table.children) {
    if (table.shape == FileValue::Shape::table && !is_among(known, child.key) &&
        is_among(tournament_keys, child.key)) {
      child.refuse(
          fmt::format("is no key of {}: the tournament's own keys go above the first heading",
                      in_quotes(table.key)));
    }
  }
  table.check_keys(known);
}

std::string text_under(const FileValue& table, std::string_view key, std::size_t most_characters) {
  const FileValue* const value = table.find(key);
  return value != nullptr ? value->text(most_characters) : "";
}

std::int64_t count_under(const FileValue& table, std::string_view key, std::int64_t most,
                         std::int64_t otherwise = 0) {
  const FileValue* const value = table.find(key);
  return value != nullptr ? value->number(otherwise > 0 ? 1 : 0, most) : otherwise;
}

std::vector<std::string> account_names_in(const FileValue& list, std::size_t most) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const FileValue& item : list.items(most)) {
    std::string name = item.text(100);
    if (name.size() < 2 || name.size() > 20 || !is_alphanumeric_or(name, "-_")) {
      item.refuse(fmt::format("lists {}, but a player's name is 2 to 20 letters, digits, _ or -",
                              in_quotes(name)));
    }
    if (seen.insert(lower_case(name)).second) {
      names.push_back(std::move(name));
    }
  }
  return names;
}

void read_names(const FileValue& file, Rules& rules) {
  const FileValue& name = file.needed("name");
  rules.name = lower_case(name.text(40));
  std::ranges::replace_if(
      rules.name, [](char each) { return each == ' ' || each == '_'; }, '-');
  if (rules.name.empty() || rules.name.starts_with('-') || !is_alphanumeric_or(rules.name, "-")) {
    name.refuse(
        "goes in addresses and commands, so it has only letters, digits and hyphens, and no hyphen "
        "first; a title can have more");
  }
  if (const FileValue* const title = file.find("title")) {
    rules.title = title->prose(60);
  }
  if (rules.title.empty()) {
    rules.title = name.text(40);
  }
  if (const FileValue* const description = file.find("description")) {
    rules.description = description->prose(1000, true);
  }
}

void read_game_and_period(const FileValue& file, std::int64_t now, Rules& rules) {
  rules.start = file.needed("start").moment(now, BareDate::start_of_day);
  const FileValue& end = file.needed("end");
  rules.end = end.moment(now, BareDate::end_of_day);
  if (rules.end <= rules.start) {
    end.refuse(fmt::format("({}) must be after the start ({})", moment_text(rules.end),
                           moment_text(rules.start)));
  }
  rules.mode = lower_case(text_under(file, "mode", 32));
  rules.ruleset = lower_case(text_under(file, "ruleset", 64));
}

void read_entry(const FileValue& file, Rules& rules) {
  if (const FileValue* const attempts = file.find("attempts")) {
    const std::string word = folded(attempts->text(100));
    rules.attempts = word == "unlimited" || word == "any" ? 0 : attempts->number(0, 10'000);
  }
  if (const FileValue* const invited = file.find("invited")) {
    rules.invited = account_names_in(*invited, 256);
    if (rules.invited.empty()) {
      invited->refuse("lists no one: leave it out to let anyone join");
    }
  }
  rules.least_account_days = count_under(file, "account_days", 3650);
}

void read_secrecy(const FileValue& file, Rules& rules) {
  const FileValue* const shared = file.find("shared_seed");
  rules.shares_seed = shared != nullptr && shared->flag();
  if (rules.shares_seed) {
    if (const FileValue* const attempts = file.find("attempts");
        attempts != nullptr && rules.attempts != 1) {
      attempts->refuse("must be 1 with a shared seed, since a second would know the dungeon");
    }
    rules.attempts = 1;
  }
  constexpr std::string_view needless =
      "needs shared_seed = true: without it, anyone can watch the games live";
  if (const FileValue* const commentators = file.find("commentators")) {
    rules.commentators = account_names_in(*commentators, 32);
    if (!rules.shares_seed && !rules.commentators.empty()) {
      commentators->refuse(needless);
    }
  }
  if (const FileValue* const delay = file.find("screen_delay")) {
    rules.screen_delay = delay->seconds(0, 7 * seconds_in_a_day);
    if (!rules.shares_seed) {
      delay->refuse(needless);
    }
  }
}

void read_scoring(const FileValue& file, Rules& rules) {
  const FileValue* const given = file.find("counted_games");
  std::optional<FileValue> counted = given != nullptr ? std::optional(*given) : std::nullopt;
  rules.scoring = counted ? Scoring::sum_of_best : Scoring::best_game;
  if (const FileValue* const scoring = file.find("scoring")) {
    FileValue word = *scoring;
    // The number of games may be part of the phrase, as in "sum of the best 3".
    if (const std::string typed = folded(word.text(100));
        typed.starts_with("sumof") && typed.find("best") != std::string::npos) {
      const std::string count = typed.substr(typed.find("best") + 4);
      if (!count.empty() && count != "n" && count != "games") {
        if (counted && counted->typed != count) {
          scoring->refuse("gives another number of games than counted_games does");
        }
        counted =
            FileValue{.key = "the number of games in scoring", .line = word.line, .typed = count};
      }
      word.typed = "sum of best";
    }
    rules.scoring = static_cast<Scoring>(word.choice(scoring_words));
    if (rules.scoring == Scoring::sum_of_best && !counted) {
      scoring->refuse("by the sum of the best games needs their number, such as counted_games = 3");
    }
  }
  if (counted) {
    rules.counted_games = counted->number(1, 100);
    if (rules.scoring != Scoring::sum_of_best && rules.counted_games != 1) {
      counted->refuse("needs scoring = \"sum of best\"");
    }
    if (rules.attempts != 0 && rules.counted_games > rules.attempts) {
      counted->refuse("is more than the " + number_of(rules.attempts, "attempt") + " allowed");
    }
  }
}

void read_tie_breaks(const FileValue& file, Rules& rules) {
  if (const FileValue* const tie_breaks = file.find("tie_breaks")) {
    for (const FileValue& item : tie_breaks->items(tie_break_words.size())) {
      const auto tie_break = static_cast<TieBreak>(item.choice(tie_break_words));
      if (std::ranges::count(rules.tie_breaks, tie_break) != 0) {
        item.refuse("lists " + in_quotes(item.typed) + " twice");
      }
      rules.tie_breaks.push_back(tie_break);
    }
  }
}

ClanRules clan_rules_in(const FileValue& table, std::int64_t now, std::int64_t end) {
  check_table_keys(table, clan_keys);
  ClanRules clans{.size = table.needed("size").number(1, 100), .freeze = end};
  if (const FileValue* const freeze = table.find("freeze")) {
    clans.freeze = freeze->moment(now, BareDate::start_of_day);
    if (clans.freeze > end) {
      freeze->refuse(
          fmt::format("({}) is after the end ({})", moment_text(clans.freeze), moment_text(end)));
    }
  }
  return clans;
}

BlitzRules blitz_rules_in(const FileValue& table) {
  check_table_keys(table, blitz_keys);
  BlitzRules blitz;
  if (const FileValue* const move = table.find("move_seconds")) {
    blitz.move_seconds = move->seconds(1, 3600);
  }
  if (const FileValue* const bank = table.find("bank_seconds")) {
    blitz.bank_seconds = bank->seconds(0, seconds_in_a_day);
  }
  if (const FileValue* const pauses = table.find("pauses")) {
    blitz.pauses = pauses->number(0, 100);
  }
  if (const FileValue* const pause = table.find("pause_seconds")) {
    blitz.pause_seconds = pause->seconds(1, seconds_in_a_day);
  }
  return blitz;
}

Trophy trophy_in(const FileValue& table) {
  check_table_keys(table, trophy_keys);
  Trophy trophy{.name = table.needed("name").text(40)};
  if (trophy.name.empty()) {
    table.refuse("needs a name");
  }
  const FileValue* const holders = table.find("most_holders");
  if (const FileValue* const award = table.find("award")) {
    trophy.award = static_cast<Trophy::Award>(award->choice(award_words));
  } else if (holders != nullptr) {
    trophy.award = Trophy::Award::rare;
  }
  if (holders != nullptr && trophy.award != Trophy::Award::rare) {
    holders->refuse("needs award = \"rare\"");
  }
  trophy.most_holders = count_under(table, "most_holders", 100, trophy.most_holders);
  trophy.deed = {.background = text_under(table, "background", 32),
                 .people = text_under(table, "people", 32),
                 .milestone = lower_case(text_under(table, "milestone", 32)),
                 .text = text_under(table, "text", 60),
                 .least_depth = count_under(table, "least_depth", 1000),
                 .most_turns = count_under(table, "most_turns", 100'000'000)};
  if (const FileValue* const outcome = table.find("outcome")) {
    trophy.deed.outcome = outcome_words[outcome->choice(outcome_words)];
  }
  if (trophy.deed == Deed()) {
    table.refuse(in_quotes(trophy.name) +
                 " needs a deed, such as outcome = \"won\" or least_depth = 5");
  }
  return trophy;
}

std::vector<Trophy> trophies_in(const FileValue& list) {
  std::vector<Trophy> trophies;
  std::set<std::string> names;
  for (const FileValue& table : list.items(24)) {
    trophies.push_back(trophy_in(table));
    if (!names.insert(lower_case(trophies.back().name)).second) {
      table.refuse(in_quotes(trophies.back().name) + " has the name of an earlier one");
    }
  }
  return trophies;
}

}  // namespace

Rules parse_rules(std::string_view file, std::int64_t now) {
  const FileValue document = read_document(file);
  document.check_keys(tournament_keys);
  Rules rules;
  read_names(document, rules);
  read_game_and_period(document, now, rules);
  read_entry(document, rules);
  read_secrecy(document, rules);
  read_scoring(document, rules);
  read_tie_breaks(document, rules);
  if (const FileValue* const clans = document.find("clans")) {
    rules.clans = clan_rules_in(*clans, now, rules.end);
  }
  if (const FileValue* const blitz = document.find("blitz")) {
    rules.blitz = blitz_rules_in(*blitz);
  }
  if (const FileValue* const trophies = document.find("trophy")) {
    rules.trophies = trophies_in(*trophies);
  }
  return rules;
}

}  // namespace gloam::daemon
