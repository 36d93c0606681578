#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

std::string scoring_sentence(const Rules& rules) {
  switch (rules.scoring) {
    case Scoring::best_game:
      return rules.attempts == 1 ? "The highest score wins." : "Your best score counts.";
    case Scoring::sum_of_best:
      return fmt::format("The scores of your best {} are added up.",
                         number_of(rules.counted_games, "game"));
    case Scoring::fewest_turns:
      return "The win in the fewest turns comes first.";
    case Scoring::most_wins:
      return "Whoever wins the most games comes first.";
    case Scoring::most_different:
      return fmt::format("You get a point for each different {} among your games.",
                         joined(rules.score_by, " and "));
    case Scoring::trophy_points:
      return "The points of your trophies are added up.";
    case Scoring::streak:
      break;
  }
  return "Your longest run of wins in a row counts.";
}

std::string tie_sentence(const std::vector<TieBreak>& tie_breaks) {
  constexpr auto phrases =
      std::to_array<std::string_view>({"the higher score", "fewer turns", "less time played",
                                       "more wins", "fewer games", "the earlier finish"});
  std::vector<std::string> parts(tie_breaks.size());
  std::ranges::transform(tie_breaks, parts.begin(),
                         [&](TieBreak each) { return phrases[static_cast<std::size_t>(each)]; });
  return parts.empty() ? "Ties share a place."
                       : fmt::format("Ties go to {}.", joined(parts, ", then "));
}

void describe_shared_seed(const Rules& rules, std::vector<std::string>& sentences) {
  sentences.emplace_back("Everyone plays the same dungeon, each with their own dice.");
  sentences.emplace_back("Before the start, you may add a word of your own to the seed.");
  sentences.emplace_back(
      "Until the close, games are hidden from all who have not finished theirs.");
  if (!rules.commentators.empty()) {
    sentences.push_back(
        fmt::format("Commentators see every game: {}.", joined(rules.commentators, ", ")));
  }
  if (rules.screen_delay) {
    sentences.push_back(
        fmt::format("Anyone may watch the screens, {} late.", duration_text(*rules.screen_delay)));
  }
}

void describe_blitz(const BlitzRules& blitz, std::vector<std::string>& sentences) {
  sentences.push_back(
      fmt::format("Blitz: {} a move, with {} in the bank. Out of time, your character waits.",
                  duration_text(blitz.move_seconds),
                  blitz.bank_seconds == 0 ? "nothing" : duration_text(blitz.bank_seconds)));
  sentences.push_back(blitz.pauses == 0 ? "There are no pauses."
                                        : fmt::format("You may call {} of up to {}.",
                                                      number_of(blitz.pauses, "pause"),
                                                      duration_text(blitz.pause_seconds)));
}

std::string feat_in_words(const Deed& deed) {
  std::vector<std::string> feats;
  if (deed.least_depth != 0) {
    feats.push_back(fmt::format("reach depth {}", deed.least_depth));
  }
  if (!deed.text.empty()) {
    feats.push_back(fmt::format("earn a milestone with \"{}\"", deed.text));
  } else if (!deed.milestone.empty()) {
    feats.push_back(deed.milestone == "unique"
                        ? "slay a unique"
                        : fmt::format("earn any {} milestone", deed.milestone));
  }
  for (const auto& [field, number] : deed.least) {
    feats.push_back(fmt::format("get their {} to {}", field, number));
  }
  constexpr auto verbs = std::to_array<std::string_view>({"win", "die", "quit", "run out of time"});
  for (std::size_t index = 0; index < verbs.size(); ++index) {
    if (deed.outcome == outcome_words[index]) {
      feats.emplace_back(verbs[index]);
    }
  }
  return feats.empty() ? "finish a game" : joined(feats, " and ");
}

std::string deed_in_words(const Deed& deed) {
  std::string words = feat_in_words(deed);
  if (const std::string character(trimmed(deed.people + ' ' + deed.background));
      !character.empty()) {
    words += fmt::format(" as {} {}", character.find_first_of("AEIOUaeiou") == 0 ? "an" : "a",
                         character);
  }
  if (!deed.mode.empty()) {
    words += " in " + deed.mode;
  }
  std::vector<std::string> fields;
  fields.reserve(deed.has.size());
  for (const auto& [field, values] : deed.has) {
    fields.push_back(field == "cause" ? fmt::format("\"{}\" in the cause", values.front())
                                      : fmt::format("the {} {}", field, joined(values, ", ")));
  }
  if (!fields.empty()) {
    words += " with " + joined(fields, " and ");
  }
  if (deed.most_turns != 0) {
    words += " in a game of at most " + number_of(deed.most_turns, "turn");
  }
  return words;
}

}  // namespace

std::vector<std::string> describe_rules(const Rules& rules) {
  std::vector<std::string> sentences{
      fmt::format("From {} to {}.", moment_text(rules.start), moment_text(rules.end))};
  for (const std::string& mode : rules.modes) {
    const std::string ruleset = rules.ruleset_of(mode);
    sentences.push_back(fmt::format("{} mode is {}{}.", rules.modes.size() == 1 ? "The" : "One",
                                    mode, ruleset.empty() ? "" : ", under ruleset " + ruleset));
  }
  sentences.push_back(rules.attempts == 0
                          ? "Play as many games as you like."
                          : fmt::format("You have {}.", number_of(rules.attempts, "attempt")));
  sentences.push_back(scoring_sentence(rules));
  if (!rules.score_by.empty() && rules.scoring != Scoring::most_different) {
    sentences.push_back(fmt::format("A game's score here is its {}.", rules.score_by.front()));
  }
  if (rules.counting != Deed()) {
    sentences.push_back(
        fmt::format("A game counts only if you {}.", deed_in_words(rules.counting)));
  }
  sentences.push_back(tie_sentence(rules.tie_breaks));
  if (!rules.invited.empty()) {
    sentences.push_back(fmt::format("By invitation: {}.", joined(rules.invited, ", ")));
  }
  if (rules.least_account_days != 0) {
    sentences.push_back(fmt::format("Your account must be at least {} old.",
                                    number_of(rules.least_account_days, "day")));
  }
  if (rules.clans) {
    sentences.push_back(fmt::format("Clans have up to {}, and can change until {}.",
                                    number_of(rules.clans->size, "member"),
                                    moment_text(rules.clans->freeze)));
  }
  if (rules.shares_seed) {
    describe_shared_seed(rules, sentences);
  }
  if (rules.blitz) {
    describe_blitz(*rules.blitz, sentences);
  }
  return sentences;
}

std::string describe_trophy(const Trophy& trophy) {
  const std::string words = deed_in_words(trophy.deed);
  const std::string worth = trophy.points == 0 ? "" : ", for " + number_of(trophy.points, "point");
  if (trophy.award == Trophy::Award::rare) {
    return fmt::format("all who {}, unless more than {} {}{}", words, trophy.most_holders,
                       trophy.most_holders == 1 ? "does" : "do", worth);
  }
  return (trophy.award == Trophy::Award::first ? "the first to " : "all who ") + words + worth;
}

}  // namespace gloam::daemon
