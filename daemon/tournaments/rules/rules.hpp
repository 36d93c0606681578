#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "daemon/tournaments/rules/blitz_rules.hpp"

namespace gloam::daemon {

enum class Scoring {
  best_game,
  sum_of_best,
  fewest_turns,
  streak,
  most_wins,
  most_different,
  trophy_points
};
enum class TieBreak { score, turns, real_time, wins, fewer_games, earlier };

/// A game does the deed if it meets every condition that is set.
struct Deed {
  std::string outcome;
  std::string background;
  std::string people;
  /// The game needs a milestone of this kind, whose text contains `text`.
  std::string milestone;
  std::string text;
  std::int64_t least_depth = 0;
  std::int64_t most_turns = 0;
  std::string mode;
  /// Fields of the result, with the values that each must have. A cause need only contain its
  /// value.
  std::map<std::string, std::vector<std::string>> has;
  /// Fields of the result, with the least number that each must have.
  std::map<std::string, std::int64_t> least;
  bool operator==(const Deed&) const = default;
};

struct Trophy {
  enum class Award { first, rare, all };

  std::string name;
  Award award = Award::first;
  /// A rare trophy goes to all who did the deed, unless there are more of them than this.
  std::int64_t most_holders = 3;
  Deed deed;
  std::int64_t points = 0;
  bool operator==(const Trophy&) const = default;
};

struct ClanRules {
  std::int64_t size = 0;
  /// No one joins or leaves a clan from then on.
  std::int64_t freeze = 0;
  bool operator==(const ClanRules&) const = default;
};

/// docs/reference/tournaments.md describes each field. Times are Unix seconds.
struct Rules {
  /// The name in addresses and commands. It has lower-case letters, digits and hyphens.
  std::string name;
  std::string title;
  std::string description;
  std::int64_t start = 0;
  std::int64_t end = 0;
  /// A file may leave these two to the server, which gives each mode its ruleset.
  std::vector<std::string> modes;
  std::vector<std::string> rulesets;
  /// 0 means any number.
  std::int64_t attempts = 0;

  /// If there are any, no one else may join.
  std::vector<std::string> invited;
  /// An account's age is measured at the start, or at joining if that is later.
  std::int64_t least_account_days = 0;

  Scoring scoring = Scoring::best_game;
  /// Only `sum_of_best` uses this.
  std::int64_t counted_games = 1;
  std::vector<TieBreak> tie_breaks;
  std::vector<Trophy> trophies;
  std::optional<ClanRules> clans;

  /// If set, all get the same world key and one attempt, and games are withheld until the close.
  bool shares_seed = false;
  std::vector<std::string> commentators;
  /// Withheld screens are open to all, this many seconds late.
  std::optional<std::int64_t> screen_delay;

  std::optional<BlitzRules> blitz;
  /// The fields of a result that the scoring uses. If there are none, it uses the score.
  std::vector<std::string> score_by;
  /// Only games that do this deed count for the scoring.
  Deed counting;

  /// Returns an empty string if the mode is not the tournament's.
  std::string ruleset_of(const std::string& mode) const {
    const auto place = static_cast<std::size_t>(std::ranges::find(modes, mode) - modes.begin());
    return place < std::min(modes.size(), rulesets.size()) ? rulesets[place] : "";
  }

  bool operator==(const Rules&) const = default;
};

/// A file has at most this many bytes.
inline constexpr std::size_t most_rules_bytes = 64 * 1024;

/// Parses a file as people type it. Throws Refusal, which names the line and the cause. Relative
/// times such as "now" count from `now`.
Rules parse_rules(std::string_view file, std::int64_t now);

/// Plain ASCII TOML that `parse_rules` reads back the same at any time.
std::string rules_text(const Rules& rules);

/// Short sentences that tell an entrant all the rules but the name, title, description and
/// trophies.
std::vector<std::string> describe_rules(const Rules& rules);
/// Returns text such as "the first to win as a Poacher".
std::string describe_trophy(const Trophy& trophy);
/// Returns text such as "2026-12-25 18:00 UTC".
std::string moment_text(std::int64_t unix_time);

}  // namespace gloam::daemon
