#include <fmt/core.h>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/rules.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/rules/typed_toml.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

/// Leaves out empty text and lists.
struct TomlLines {
  std::string lines;

  void heading(std::string_view name) { lines += fmt::format("\n{}\n", name); }
  void bare(std::string_view key, std::string_view value) {
    lines += fmt::format("{} = {}\n", key, value);
  }
  void number(std::string_view key, std::int64_t value) { bare(key, std::to_string(value)); }

  void unless_zero(std::string_view key, std::int64_t value) {
    if (value != 0) {
      number(key, value);
    }
  }

  void text(std::string_view key, std::string_view value) {
    if (!value.empty()) {
      bare(key, toml_string(value));
    }
  }

  void list(std::string_view key, std::vector<std::string> items) {
    if (!items.empty()) {
      std::ranges::transform(items, items.begin(), toml_string);
      bare(key, fmt::format("[{}]", joined(items, ", ")));
    }
  }

  void one_or_list(std::string_view key, const std::vector<std::string>& items) {
    items.size() == 1 ? text(key, items.front()) : list(key, items);
  }

  void inline_table(std::string_view key, const TomlLines& inner) {
    if (!inner.lines.empty()) {
      bare(key, "{ " + joined(lines_of(inner.lines), ", ") + " }");
    }
  }
};

void write_deed(TomlLines& out, const Deed& deed) {
  out.text("outcome", deed.outcome);
  out.text("background", deed.background);
  out.text("people", deed.people);
  out.text("milestone", deed.milestone);
  out.text("text", deed.text);
  out.unless_zero("least_depth", deed.least_depth);
  out.unless_zero("most_turns", deed.most_turns);
  out.text("mode", deed.mode);
  TomlLines other_fields;
  for (const auto& [field, values] : deed.has) {
    TomlLines& lines = std::ranges::count(result_keys, field) > 0 ? out : other_fields;
    // Text alone would be split at its commas.
    field == "cause" ? lines.text(field, values.front()) : lines.list(field, values);
  }
  out.inline_table("fields", other_fields);
  TomlLines least;
  for (const auto& [field, number] : deed.least) {
    least.number(field, number);
  }
  out.inline_table("least", least);
}

void write_trophy(TomlLines& out, const Trophy& trophy) {
  out.heading("[[trophy]]");
  out.text("name", trophy.name);
  out.text("award", award_words[static_cast<std::size_t>(trophy.award)]);
  out.unless_zero("most_holders", trophy.award == Trophy::Award::rare ? trophy.most_holders : 0);
  out.unless_zero("points", trophy.points);
  write_deed(out, trophy.deed);
}

}  // namespace

std::string rules_text(const Rules& rules) {
  TomlLines out;
  out.text("name", rules.name);
  out.text("title", rules.title);
  out.text("description", rules.description);
  out.bare("start", toml_moment(rules.start));
  out.bare("end", toml_moment(rules.end));
  out.one_or_list("mode", rules.modes);
  out.one_or_list("ruleset", rules.rulesets);
  out.unless_zero("attempts", rules.attempts);
  out.list("invited", rules.invited);
  out.unless_zero("account_days", rules.least_account_days);
  out.text("scoring", scoring_words[static_cast<std::size_t>(rules.scoring)]);
  out.unless_zero("counted_games", rules.scoring == Scoring::sum_of_best ? rules.counted_games : 0);
  out.one_or_list("score_by", rules.score_by);
  std::vector<std::string> tie_breaks(rules.tie_breaks.size());
  std::ranges::transform(rules.tie_breaks, tie_breaks.begin(), [](TieBreak each) {
    return tie_break_words[static_cast<std::size_t>(each)];
  });
  out.list("tie_breaks", tie_breaks);
  if (rules.shares_seed) {
    out.bare("shared_seed", "true");
  }
  out.list("commentators", rules.commentators);
  if (rules.screen_delay) {
    out.number("screen_delay", *rules.screen_delay);
  }
  if (rules.counting != Deed()) {
    out.heading("[counting]");
    write_deed(out, rules.counting);
  }
  if (rules.clans) {
    out.heading("[clans]");
    out.number("size", rules.clans->size);
    if (rules.clans->freeze != rules.end) {
      out.bare("freeze", toml_moment(rules.clans->freeze));
    }
  }
  if (rules.blitz) {
    out.heading("[blitz]");
    out.number("move_seconds", rules.blitz->move_seconds);
    out.number("bank_seconds", rules.blitz->bank_seconds);
    out.number("pauses", rules.blitz->pauses);
    out.number("pause_seconds", rules.blitz->pause_seconds);
  }
  for (const Trophy& trophy : rules.trophies) {
    write_trophy(out, trophy);
  }
  return out.lines;
}

}  // namespace gloam::daemon
