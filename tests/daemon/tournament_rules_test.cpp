#include <catch2/catch.hpp>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::daemon {
namespace {

/// 2026-12-25 00:00 UTC, a Friday.
constexpr std::int64_t christmas = 1'798'156'800;
constexpr std::int64_t an_hour = 3600;
constexpr std::string_view three_lines = "name = \"cup\"\nstart = 2026-12-25\nend = 2026-12-27\n";

Rules rules_with(std::string_view lines) {
  return parse_rules(std::string(three_lines).append(lines), christmas);
}

std::string fault_in_file(std::string_view file) {
  try {
    parse_rules(file, christmas);
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "accepted";
}

std::string file_starting(std::string_view start) {
  return "name = 'cup'\nend = 2040-01-01\nstart = " + std::string(start);
}

std::string example_file(std::string_view name) {
  return test::contents_of(test::source_folder() / "ops/examples/tournaments" / name);
}

}  // namespace

TEST_CASE("a title and a description may be in any language, and are stored in ASCII") {
  const std::string title = GENERATE("Café 漢 🐉 # the cup", "'Café 漢 🐉'", "\"Café 漢 🐉\"",
                                     R"("Caf\u00e9 \u6f22 \U0001F409")");
  const Rules rules =
      rules_with("Title = " + title + "\ndescription = \"\"\"Zürich’s\n“own” \\\\é\"\"\"\n");
  CHECK(rules.title == "Café 漢 🐉");
  CHECK(rules.description == "Zürich’s\n“own” \\é");
  const std::string stored = rules_text(rules);
  CHECK(std::ranges::all_of(stored, [](unsigned char byte) { return byte < 0x80; }));
  CHECK(parse_rules(stored, christmas).title == rules.title);
  CHECK(parse_rules(stored, christmas).description == rules.description);
}

TEST_CASE("a tournament needs only a name and two dates") {
  CHECK(rules_with("") ==
        Rules{.name = "cup", .title = "cup", .start = christmas, .end = christmas + 72 * an_hour});
  CHECK_THAT(fault_in_file(""), Catch::Contains("has no name"));
  CHECK_THAT(fault_in_file("name = 'cup'\nstart = now"), Catch::Contains("has no end"));
}

TEST_CASE("every key of a tournament's file is read and written back") {
  const Rules rules = rules_with(R"(title = 'The "Cup" #1'
description = """
One \\ line,
and # another."""
mode = "Sprint"
ruleset = "ABC123"
attempts = 1_000
invited = [
  "Ada",  # the holder
  "grace", "ada",
]
account_days = 7
scoring = "sum of best"
counted_games = 3
tie_breaks = ["real time", "earlier"]
clans = { size = 4, freeze = 2026-12-26T01:00:00+01:00 }
[blitz]
move_seconds = 5
bank_seconds = "1m 30s"
pauses = 0
pause_seconds = 60
[[trophy]]
name = "Deep"
award = "rare"
most_holders = 2
outcome = "won"
background = "Poacher"
people = "Delver"
milestone = "unique"
text = "Keeper"
least_depth = 5
most_turns = 4,000
)");
  CHECK(rules == Rules{.name = "cup",
                       .title = "The \"Cup\" #1",
                       .description = "One \\ line,\nand # another.",
                       .start = christmas,
                       .end = christmas + 72 * an_hour,
                       .modes = {"sprint"},
                       .rulesets = {"abc123"},
                       .attempts = 1000,
                       .invited = {"Ada", "grace"},
                       .least_account_days = 7,
                       .scoring = Scoring::sum_of_best,
                       .counted_games = 3,
                       .tie_breaks = {TieBreak::real_time, TieBreak::earlier},
                       .trophies = {{"Deep",
                                     Trophy::Award::rare,
                                     2,
                                     {"won", "Poacher", "Delver", "unique", "Keeper", 5, 4000}}},
                       .clans = ClanRules{4, christmas + 24 * an_hour},
                       .blitz = BlitzRules{5, 90, 0, 60}});
  CHECK(parse_rules(rules_text(rules), 0) == rules);
}

TEST_CASE("a tournament's file may be typed loosely") {
  const Rules strict = rules_with(
      "scoring = 'fewest turns'\ntie_breaks = ['real time', 'score']\nshared_seed = "
      "true\nscreen_delay = 900\ncommentators = ['ada', 'grace']\n[clans]\nsize = 2");
  std::string loose =
      "\xef\xbb\xbf# Caf\xe9\r\n  NAME = cup\r\nStart=25 Dec 2026\r\nEnd = Dec 27, 2026 # "
      "Sunday\r\n\r\nScoring = Fewest-Turns\r\nTie Breaks = REAL_TIME, Score\r\n"
      "shared-seed = Yes\r\nscreenDelay = 15 Minutes\r\ncommentators = [ada, grace]\r\n[ Clans "
      "]\r\n\tSize = \"2\"";
  CHECK(parse_rules(loose, 0) == strict);
  std::erase(loose, '\n');
  CHECK(parse_rules(loose, 0) == strict);
  CHECK(strict.attempts == 1);
  CHECK(strict.screen_delay == 900);
  CHECK(rules_with("scoring = Sum of the best 3") ==
        rules_with("scoring = 'sum of best'\ncounted_games = 3"));
  CHECK(rules_with("[[Trophies]]\nname = A\noutcome = Win") ==
        rules_with("[[trophy]]\nname = 'A'\noutcome = 'won'"));
  const Rules named = parse_rules("name = Winter Cup_2\nstart = now\nend = in 2 hours", 50);
  CHECK(named == Rules{.name = "winter-cup-2", .title = "Winter Cup_2", .start = 50, .end = 7250});
}

TEST_CASE("a time has many spellings") {
  for (const std::string_view spelling : {"2026-12-25T18:00:00Z",
                                          "2026-12-25t18:00:00.250z",
                                          "2026-12-25 18:00:00",
                                          "2026-12-25T13:00:00-05:00",
                                          "2026-12-25T23:30+0530",
                                          "\"2026-12-25 18:00\"",
                                          "2026/12/25 18:00",
                                          "25 December 2026 6pm UTC",
                                          "Dec 25, 2026 6:00 P.M.",
                                          "Fri, 25 Dec 2026 19:00:00 +0100 (CET)",
                                          "Fri Dec 25 18:00:00 UTC 2026",
                                          "6.00pm on the 25th of December 2026",
                                          "25-Dec-2026 10am PST",
                                          "25/12/2026 18:00",
                                          "12/25/2026 1 PM EST",
                                          "25.12.2026 20:00 GMT+2",
                                          "2026-12-25 - 18:00",
                                          "2026-12-25 noon UTC-6",
                                          "2026-12-26 12am +06",
                                          "today 18:00",
                                          "in 18 hours",
                                          "20261225T180000Z",
                                          "25.12.2026 18.00"}) {
    INFO(spelling);
    REQUIRE(fault_in_file(file_starting(spelling)) == "accepted");
    CHECK(parse_rules(file_starting(spelling), christmas).start == christmas + 18 * an_hour);
  }
  CHECK(moment_text(christmas + 18 * an_hour) == "2026-12-25 18:00 UTC");
}

TEST_CASE("a doubtful time is refused with the reason") {
  for (const auto& [spelling, reason] : std::vector<std::pair<std::string, std::string>>{
           {"03/04/2027", "write 2027-04-03 or 2027-03-04"},
           {"2026-12-25 18:00 Europe/Paris", "time zone"},
           {"2026-12-25 18:00 IST", "time zone"},
           {"2027-02-29", "does not exist"},
           {"2027-13-01", "does not exist"},
           {"2027-01-01 25:00", "does not exist"},
           {"2027-01-01 13pm", "am or pm"},
           {"2027-01-01 10:00 +19", "offset"},
           {"Monday 25 December 2026", "day of the week"},
           {"25 December", "a year"},
           {"25/12/26", "four digits"},
           {"1969-01-01", "1970"},
           {"soon", "not a date"},
           {"''", "not a date"},
           {"2026-12-25 18:00-20:00", "offset"},
           {"in 2 moons", "length of time"}}) {
    CHECK_THAT(fault_in_file(file_starting(spelling)),
               Catch::StartsWith("line 3: start") && Catch::Contains(reason));
  }
}

TEST_CASE("a fault in a tournament's file is named with its line") {
  // Each fault is on the last line.
  for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
           {"atempts = 3", "the nearest is attempts"},
           {"delay = 3", "the nearest is screen_delay"},
           {"Name = 'other'", "also on line 1"},
           {"name = 'other'", "redefine"},
           {"attempts = -1", "from 0 to 10000"},
           {"attempts = 1,5", "whole number"},
           {"attempts = 2.5", "whole number"},
           {"attempts = 99999999999999999999", "whole number"},
           {"attempts = [1]", "one value"},
           {"attempts =", "no value"},
           {"attempts: 3", "key = value"},
           {"scoring = golf", "choose from \"best game\""},
           {"scoring = sum of best", "counted_games"},
           {"scoring = streak\ncounted_games = 2", "needs scoring"},
           {"attempts = 2\ncounted_games = 3", "2 attempts"},
           {"counted_games = 2\nscoring = sum of best 3", "counted_games"},
           {"tie_breaks = turns, turns", "twice"},
           {"invited = ['ada' 'bob']", "expected comma"},
           {"invited = [}", "closes nothing"},
           {"invited = ['ada'", "never closed"},
           {"invited = ada grace", "a player's name"},
           {"invited = []", "no one"},
           {"title = \"Cup", "closing quote"},
           {"title = \u201cCup\u201d", "curly quote"},
           {"mode = 'Caf\u00e9'", "not ASCII"},
           {R"(mode = "Caf\u00e9")", "printable ASCII"},
           {"title = \"\\\u00e9\"", "not ASCII"},
           {R"(title = "a\u009b2J")", "printable"},
           {"title = 'Caf\xe9'", "not UTF-8"},
           {"title\u00a0= 'Cup'", "non-breaking"},
           {"title = 'a\x1b[2J'", "control character"},
           {R"(title = "a\u001b[2J")", "printable"},
           {"title = " + std::string(61, 'x'), "at most 60"},
           {"shared_seed = maybe", "true or false"},
           {"shared_seed = true\nattempts = 2", "must be 1"},
           {"screen_delay = 60", "needs shared_seed"},
           {"commentators = ada", "needs shared_seed"},
           {"[clans]", "needs a size"},
           {"clans = 4", "must be a table"},
           {"[clans]\nsize = 2\nfreeze = 2027-01-01", "after the end"},
           {"[clans]\nsize = 2\nmode = sprint", "above the first heading"},
           {"[blitz]\nmove_seconds = 0", "from 1 second to 1 hour"},
           {"[[trophy]]", "needs a name"},
           {"trophy = {name = 'A'}", "needs a deed"},
           {"trophy = [{name = 'A', least_depth = 1}, {name = 'a', least_depth = 2}]",
            "earlier one"},
           {"[[[", "not a heading"},
           {"a = " + std::string(5000, '['), "too deeply"},
           {std::string(5000, '.') + " = 1", "too deeply"}}) {
    const std::string line = "line " + std::to_string(3 + lines_of(lines).size());
    CHECK_THAT(fault_in_file(std::string(three_lines) + lines),
               Catch::StartsWith(line + ": ") && Catch::Contains(cause));
  }
  CHECK_THAT(fault_in_file(file_starting("2041-01-01")),
             Catch::StartsWith("line 2: end") && Catch::Contains("after the start"));
  CHECK_THAT(fault_in_file("name = ../cup"), Catch::Contains("letters, digits and hyphens"));
  CHECK_THAT(fault_in_file("\xff\xfen"), Catch::Contains("UTF-16"));
  CHECK_THAT(fault_in_file(std::string(most_rules_bytes + 1, '#')), Catch::Contains("64 KiB"));
}

TEST_CASE("the example tournaments are valid and lie ahead") {
  int examples = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_folder() / "ops/examples/tournaments")) {
    const Rules rules = parse_rules(test::contents_of(file), christmas);
    CHECK(rules.start > christmas + 5 * 365 * 24 * an_hour);
    CHECK(parse_rules(rules_text(rules), 0) == rules);
    ++examples;
  }
  CHECK(examples >= 3);
}

TEST_CASE("rules and trophies are told in sentences") {
  const auto told = [](std::string_view name) {
    return joined(describe_rules(parse_rules(example_file(name), 0)), " ");
  };
  CHECK_THAT(told("weekend-cup.toml"),
             Catch::Contains("From 2036-06-06 18:00 UTC to 2036-06-09 00:00 UTC.") &&
                 Catch::Contains("20 attempts") && Catch::Contains("best 3 games") &&
                 Catch::Contains("more wins, then fewer turns, then the earlier finish") &&
                 Catch::Contains("up to 4 members"));
  CHECK_THAT(told("shared-seed-race.toml"), Catch::Contains("1 attempt.") &&
                                                Catch::Contains("45 minutes late") &&
                                                Catch::Contains("14 days old"));
  CHECK_THAT(told("invitational-blitz.toml"),
             Catch::Contains("By invitation: ada") &&
                 Catch::Contains("5 seconds a move, with 2 minutes") &&
                 Catch::Contains("2 pauses of up to 5 minutes"));
  CHECK_THAT(describe_rules(rules_with("shared_seed = true\ncommentators = ada, grace")).back(),
             Catch::Contains("ada, grace"));
  CHECK(describe_trophy({.deed = {.outcome = "won", .background = "Ice cutter"}}) ==
        "the first to win as an Ice cutter");
  CHECK(describe_trophy(
            {.award = Trophy::Award::rare, .deed = {.least_depth = 5, .most_turns = 900}}) ==
        "all who reach depth 5 in a game of at most 900 turns, unless more than 3 do");
}

TEST_CASE("a damaged tournament file") {
  const std::array files{example_file("weekend-cup.toml"), example_file("shared-seed-race.toml"),
                         example_file("invitational-blitz.toml")};
  rc::prop("is refused in printable words or reads back the same", [&] {
    std::string file = *rc::gen::elementOf(files);
    for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
      const std::size_t place =
          *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, file.size()));
      file.replace(place, *rc::gen::inRange<std::size_t>(0, 3), 1,
                   *rc::gen::elementOf(std::string("\"'[]{}=#,.\\\n\r\t -+:09ez\x1b\xc3")));
    }
    const std::string fault = fault_in_file(file);
    RC_ASSERT(printable(fault) == fault);
    if (fault == "accepted") {
      const Rules rules = parse_rules(file, christmas);
      RC_ASSERT(parse_rules(rules_text(rules), 0) == rules);
    }
  });
}

TEST_CASE("a line as long as a whole file is read or refused for what it holds") {
  const std::string spaces(60'000, ' ');
  CHECK(rules_with("invited = [" + spaces + "ada ]").invited.size() == 1);
  CHECK_THROWS_WITH(rules_with("title = \"" + std::string(60'000, 'x') + '"'),
                    Catch::Contains("at most 60 characters"));
}

}  // namespace gloam::daemon
