#include <fmt/core.h>

#include <set>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/document.hpp"
#include "daemon/tournaments/rules/parse_deed.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

constexpr auto tournament_keys = std::to_array<std::string_view>(
    {"name",         "title",       "description",  "start",         "end",        "mode",
     "ruleset",      "attempts",    "scoring",      "counted_games", "tie_breaks", "invited",
     "account_days", "shared_seed", "commentators", "screen_delay",  "clans",      "blitz",
     "trophy",       "score_by",    "counting"});
constexpr auto clan_keys = std::to_array<std::string_view>({"size", "freeze"});
constexpr auto blitz_keys =
    std::to_array<std::string_view>({"move_seconds", "bank_seconds", "pauses", "pause_seconds"});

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

void read_period(const FileValue& file, std::int64_t now, Rules& rules) {
  rules.start = file.needed("start").moment(now, BareDate::start_of_day);
  const FileValue& end = file.needed("end");
  rules.end = end.moment(now, BareDate::end_of_day);
  if (rules.end <= rules.start) {
    end.refuse(fmt::format("({}) must be after the start ({})", moment_text(rules.end),
                           moment_text(rules.start)));
  }
}

void read_games(const FileValue& file, Rules& rules) {
  constexpr std::size_t most_modes = 12;
  const auto words_under = [&](const FileValue* value, std::size_t most_characters) {
    std::vector<std::string> words;
    for (const FileValue& item :
         value != nullptr ? value->items(most_modes) : std::vector<FileValue>()) {
      words.push_back(lower_case(item.text(most_characters)));
    }
    std::erase(words, "");
    return words;
  };
  rules.modes = words_under(file.find("mode"), 32);
  for (const std::string& mode : rules.modes) {
    if (std::ranges::count(rules.modes, mode) > 1) {
      file.needed("mode").refuse("lists " + in_quotes(mode) + " twice");
    }
  }
  rules.rulesets = words_under(file.find("ruleset"), 64);
  if (rules.rulesets.size() == 1 && !rules.modes.empty()) {
    rules.rulesets.assign(rules.modes.size(), std::string(rules.rulesets.front()));
  } else if (rules.rulesets.size() > 1 && rules.rulesets.size() != rules.modes.size()) {
    file.needed("ruleset").refuse("must give one ruleset for all the modes, or one for each");
  }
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
  rules.least_account_days = file.count_under("account_days", 3650);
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

void read_what_counts(const FileValue& file, Rules& rules) {
  const bool adds_scores =
      rules.scoring == Scoring::best_game || rules.scoring == Scoring::sum_of_best;
  if (const FileValue* const by = file.find("score_by")) {
    if (!adds_scores && rules.scoring != Scoring::most_different) {
      by->refuse(R"(needs scoring = "best game", "sum of best" or "most different")");
    }
    for (const FileValue& item : by->items(adds_scores ? 1 : 4)) {
      rules.score_by.push_back(field_name_in(item, item.text(100)));
    }
  }
  if (rules.scoring == Scoring::most_different && rules.score_by.empty()) {
    file.needed("scoring").refuse(R"(needs to know what must differ, such as score_by = "role")");
  }
  if (const FileValue* const counting = file.find("counting")) {
    check_table_keys(*counting, with_deed_keys({}));
    rules.counting = deed_in(*counting);
    if (rules.scoring == Scoring::trophy_points) {
      counting->refuse("has no use with trophy points, since each trophy has its own deed");
    }
  }
}

// These are checked last, since they depend on several keys.
void check_combination(const FileValue& file, const Rules& rules) {
  const bool counts_trophies = rules.scoring == Scoring::trophy_points;
  if (counts_trophies &&
      std::ranges::count(rules.trophies, 0, &Trophy::points) == std::ssize(rules.trophies)) {
    file.needed("scoring").refuse(
        "by trophy points needs a trophy with points, such as points = 10");
  }
  if (rules.shares_seed && rules.modes.size() > 1) {
    file.needed("shared_seed").refuse("gives each player one game, and so takes one mode");
  }
  if (rules.shares_seed &&
      (counts_trophies || !rules.score_by.empty() || rules.counting != Deed())) {
    file.needed("shared_seed")
        .refuse(
            "cannot go with score_by, [counting] or trophy points, since the standings would tell "
            "of the dungeon");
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
  check_table_keys(table, with_deed_keys({"name", "award", "most_holders", "points"}));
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
  trophy.most_holders = table.count_under("most_holders", 100, trophy.most_holders);
  trophy.points = table.count_under("points", 1'000'000);
  trophy.deed = deed_in(table);
  if (trophy.deed == Deed()) {
    table.refuse(in_quotes(trophy.name) +
                 " needs a deed, such as outcome = \"won\" or least_depth = 5");
  }
  return trophy;
}

std::vector<Trophy> trophies_in(const FileValue& list) {
  std::vector<Trophy> trophies;
  std::set<std::string> names;
  for (const FileValue& table : list.items(100)) {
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
  read_period(document, now, rules);
  read_games(document, rules);
  read_entry(document, rules);
  read_secrecy(document, rules);
  read_scoring(document, rules);
  read_what_counts(document, rules);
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
  check_combination(document, rules);
  return rules;
}

}  // namespace gloam::daemon
