#include "daemon/tournaments/running/possible_deeds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/spelling.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/organiser_actions.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

constexpr std::string_view common_fields = "mode outcome score turns keys depth cause";
constexpr std::string_view number_fields = "score turns keys depth level runes kills gold";
constexpr std::string_view list_fields = "conducts achievements branches";

/// One mode, as its engine describes it. Each check returns a reason, or an empty string.
class ModeResults {
 public:
  ModeResults(std::string mode, const protocol::Fields& hello)
      : mode_(std::move(mode)), hello_(hello) {}

  std::string objection_to_field(const std::string& field) const {
    const std::string fields = fmt::format("{} {}", common_fields, hello_.text("fields"));
    return !hello_.has("fields") || protocol::lists(fields, field)
               ? ""
               : fmt::format("a result of {} has no {}; it has: {}", mode_, field,
                             joined(protocol::split_words(fields), ", "));
  }

  std::string objection_to(const Deed& deed) const {
    std::vector<std::string> objections{objection_to_course(deed)};
    const auto wanted = wanted_fields(deed);
    for (const auto& [field, values] : wanted) {
      objections.insert(objections.end(),
                        {objection_to_field(field), objection_to_values(field, values)});
    }
    for (const auto& [field, number] : deed.least) {
      objections.insert(objections.end(), {objection_to_field(field), objection_to_number(field)});
    }
    objections.push_back(objection_to_character(wanted));
    std::erase(objections, "");
    return objections.empty() ? "" : objections.front();
  }

  std::string objection_to_number(const std::string& field) const {
    const bool is_known = hello_.text("game") == "gloam" || is_guest();
    return is_known && !protocol::lists(number_fields, field)
               ? fmt::format("a result's {} is not a number", field)
               : "";
  }

 private:
  using Wanted = std::map<std::string, std::vector<std::string>>;

  bool is_guest() const { return protocol::lists(hello_.text("features"), "guest"); }

  // A guest game's role and race are also its background and people.
  Wanted wanted_fields(const Deed& deed) const {
    Wanted wanted = deed.has;
    if (!deed.background.empty()) {
      wanted[is_guest() ? "role" : "background"].push_back(deed.background);
    }
    if (!deed.people.empty()) {
      wanted[is_guest() ? "race" : "people"].push_back(deed.people);
    }
    return wanted;
  }

  std::string objection_to_course(const Deed& deed) const {
    if (is_guest() && !(deed.milestone + deed.text).empty()) {
      return fmt::format(
          "the milestones of {} are read from its screen, where a player can fake them", mode_);
    }
    if (deed.has.contains("mode")) {
      return "a deed names its mode with a key of its own, such as mode = \"" + mode_ + '"';
    }
    const auto achievements = deed.has.find("achievements");
    if (achievements != deed.has.end() &&
        std::ranges::count(achievements->second, "ascension", folded) > 0 &&
        !deed.outcome.empty() && deed.outcome != "won") {
      return "a game with an ascension is won";
    }
    const std::int64_t deepest = hello_.number("deepest." + mode_);
    const std::int64_t depth =
        std::max(deed.least_depth, deed.least.contains("depth") ? deed.least.at("depth") : 0);
    if (deepest > 0 && depth > deepest) {
      return fmt::format("{} goes no deeper than {}", mode_, deepest);
    }
    if (deed.most_turns != 0 && deed.least.contains("turns") &&
        deed.least.at("turns") > deed.most_turns) {
      return "its least number of turns is more than its most";
    }
    return deed.milestone.empty() ? "" : objection_to_values("milestone", {deed.milestone});
  }

  std::string objection_to_values(const std::string& field,
                                  const std::vector<std::string>& values) const {
    if (values.size() > 1 && !protocol::lists(list_fields, field)) {
      return fmt::format("a game has only one {}", field);
    }
    const std::vector<std::string> possible = split_at_commas(hello_.text("values." + field));
    for (const std::string& value : values) {
      if (!possible.empty() && std::ranges::count(possible, folded(value), folded) == 0) {
        return fmt::format("{} is not among the values of {} in {}: {}", in_quotes(value), field,
                           mode_, joined(possible, ", "));
      }
    }
    return "";
  }

  // Each character is a list of words, any of which can go together.
  std::string objection_to_character(const Wanted& wanted) const {
    std::vector<std::string> words;
    for (const char* const field : {"role", "race", "gender", "align"}) {
      if (const auto found = wanted.find(field); found != wanted.end()) {
        words.push_back(found->second.front());
      }
    }
    const auto characters = split_at_commas(lower_case(hello_.text("characters")));
    const auto fits = [&](const std::string& character) {
      return std::ranges::all_of(
          words, [&](const auto& word) { return protocol::lists(character, folded(word)); });
    };
    return characters.empty() || std::ranges::any_of(characters, fits)
               ? ""
               : fmt::format("{} has no character that is {}", mode_, joined(words, " and "));
  }

  std::string mode_;
  const protocol::Fields& hello_;
};

/// Returns the first mode's objection if every mode has one.
template <typename Check>
std::string objection_of_all(const std::map<std::string, protocol::Fields>& hellos,
                             const Check& check) {
  std::string first;
  for (const auto& [mode, hello] : hellos) {
    const std::string objection = check(ModeResults(mode, hello));
    if (objection.empty()) {
      return "";
    }
    first = first.empty() ? objection : first;
  }
  return first;
}

std::string objection_to_deed(const Deed& deed,
                              const std::map<std::string, protocol::Fields>& hellos) {
  if (deed.mode.empty()) {
    return objection_of_all(hellos,
                            [&](const ModeResults& results) { return results.objection_to(deed); });
  }
  return hellos.contains(deed.mode)
             ? ModeResults(deed.mode, hellos.at(deed.mode)).objection_to(deed)
             : "the tournament has no mode " + in_quotes(deed.mode);
}

}  // namespace

void check_deeds_are_possible(const Rules& rules,
                              const std::map<std::string, protocol::Fields>& hellos) {
  for (std::size_t index = 0; index < rules.trophies.size(); ++index) {
    const Trophy& trophy = rules.trophies[index];
    if (const std::string objection = objection_to_deed(trophy.deed, hellos); !objection.empty()) {
      throw UnfitRule("trophy",
                      fmt::format("nobody could win the trophy {}, because {}",
                                  in_quotes(trophy.name), objection),
                      index);
    }
  }
  if (const std::string objection = objection_to_deed(rules.counting, hellos); !objection.empty()) {
    throw UnfitRule("counting", "no game could count, because " + objection);
  }
  for (const std::string& field : rules.score_by) {
    const std::string objection = objection_of_all(hellos, [&](const ModeResults& results) {
      const std::string missing = results.objection_to_field(field);
      return !missing.empty() || rules.scoring == Scoring::most_different
                 ? missing
                 : results.objection_to_number(field);
    });
    if (!objection.empty()) {
      throw UnfitRule("score_by", objection);
    }
  }
}

}  // namespace gloam::daemon
