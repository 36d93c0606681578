#include "game/tools/batch/report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "game/content/creatures/monster.hpp"
#include "game/content/items/item.hpp"
#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::tools {
namespace {

using Names = std::vector<std::string>;
using Rows = std::vector<std::pair<std::string, std::int64_t>>;

/// The kinds that no game showed.
struct Gap {
  std::string_view field;
  std::string_view title;
  Names names;
};

template <typename Id, typename Counted>
Names unflagged(const std::vector<bool>& flags, Counted is_counted) {
  Names names;
  for (const Id id : content::all<Id>) {
    if (!flags.empty() && !flags[content::index(id)] && is_counted(id)) {
      names.emplace_back(about(id).name);
    }
  }
  return names;
}

std::vector<Gap> gaps_in(const Usage& usage) {
  const auto any = [](auto) { return true; };
  const auto can_be_used = [](content::Item item) {
    return about(item).category < content::Category::gold;
  };
  const auto is_taught = [](content::Spell spell) {
    return std::ranges::any_of(content::all<content::Skill>,
                               [&](content::Skill skill) { return about(skill).teaches == spell; });
  };
  return {{"monsters_never_met", "Monsters never met",
           unflagged<content::Monster>(usage.monsters_met, any)},
          {"items_never_seen", "Items never seen", unflagged<content::Item>(usage.items_seen, any)},
          {"items_never_used", "Items never used",
           unflagged<content::Item>(usage.items_used, can_be_used)},
          {"spells_never_cast", "Spells never cast",
           unflagged<content::Spell>(usage.spells_used, is_taught)},
          {"skills_never_learned", "Skills never learned",
           unflagged<content::Skill>(usage.skills_learned, any)}};
}

std::int64_t mean_turns_of_a_win(const BatchTotals& tally) {
  return tally.wins == 0 ? 0 : tally.turns_of_wins / tally.wins;
}

std::string share(std::int64_t part, std::int64_t whole) {
  return ui::fill("{} of {} ({}%)", {std::to_string(part), std::to_string(whole),
                                     std::to_string((100 * part + whole / 2) / whole)});
}

template <typename Whole>
std::string section(std::string_view title, const Rows& rows, Whole whole_for) {
  std::string text = rows.empty() ? "" : ui::fill("\n{}\n", {title});
  for (const auto& [name, count] : rows) {
    text += ui::fill("  {}{}\n", {ui::padded(name, 22), share(count, whole_for(name))});
  }
  return text;
}

std::string rates_section(std::string_view title, const WinRates& rates) {
  return section(title, Rows(rates.wins.begin(), rates.wins.end()),
                 [&](const std::string& name) { return rates.games.at(name); });
}

std::string deaths_sections(const BatchTotals& tally) {
  constexpr std::size_t killers_shown = 15;
  Rows depths(tally.deaths_by_depth.begin(), tally.deaths_by_depth.end());
  std::ranges::stable_sort(depths, {}, [](const auto& row) { return row.first.size(); });
  Rows killers(tally.deaths_by_killer.begin(), tally.deaths_by_killer.end());
  std::ranges::stable_sort(killers, {}, [](const auto& row) { return -row.second; });
  if (killers.size() > killers_shown + 1) {
    std::pair<std::string, std::int64_t> rest{
        std::to_string(killers.size() - killers_shown) + " others", 0};
    for (; killers.size() > killers_shown; killers.pop_back()) {
      rest.second += killers.back().second;
    }
    killers.push_back(rest);
  }
  const auto all_deaths = [&](const std::string&) { return tally.deaths; };
  return section("Deaths by depth", depths, all_deaths) +
         section("Deaths by killer", killers, all_deaths);
}

/// A few games leave out most of the tables, so a long list is only counted.
std::string gap_section(const Gap& gap) {
  constexpr std::size_t longest_list = 30;
  std::string text = ui::fill("{}: {}\n", {gap.title, std::to_string(gap.names.size())});
  std::string list;
  for (const std::string& name : gap.names) {
    ui::add_to_list(list, name);
  }
  if (!gap.names.empty() && gap.names.size() <= longest_list) {
    for (const std::string& line : ui::wrapped(list, 78)) {
      text += "  " + line + '\n';
    }
  }
  return text;
}

nlohmann::json luck_json(const LuckCounts& counts) {
  return {{"games", counts.games},
          {"flagged_at_1_in_20", counts.flagged_at_20},
          {"flagged_at_1_in_a_million", counts.flagged_at_million},
          {"commands_tried", counts.commands_tried},
          {"risks", counts.risks},
          {"deaths", counts.deaths},
          {"deaths_foreseen", counts.deaths_foreseen}};
}

nlohmann::json luck_json(const LuckTotals& luck) {
  nlohmann::json report = luck_json(luck.all);
  for (const auto& [fewest, counts] : luck.bands) {
    nlohmann::json& band = report["by_deaths_undone"].emplace_back(luck_json(counts));
    band["fewest"] = fewest;
    band["most"] = most_in_band(fewest);
  }
  return report;
}

std::string luck_section(const LuckTotals& luck) {
  const auto row = [](const std::string& band, const std::string& loose,
                      const std::string& strict) {
    return ui::fill("  {}{}{}\n", {ui::padded(band, 22), ui::padded(loose, 26), strict});
  };
  std::string text = ui::fill(
      "\nThe luck test tried {} commands, and found {} risks.\nDeaths at a command judged "
      "dangerous: {}\n",
      {std::to_string(luck.all.commands_tried), std::to_string(luck.all.risks),
       luck.all.deaths > 0 ? share(luck.all.deaths_foreseen, luck.all.deaths) : "none"});
  text += row("Deaths undone", "Flagged at 1 in 20", "At one in a million");
  for (const auto& [fewest, counts] : luck.bands) {
    text += row(
        fewest < 2 ? std::to_string(fewest) : ui::fill("{} to {}", {fewest, most_in_band(fewest)}),
        share(counts.flagged_at_20, counts.games), share(counts.flagged_at_million, counts.games));
  }
  return text;
}

}  // namespace

std::string json_report(const BatchTotals& tally, const std::string& seed) {
  nlohmann::json report{{"seed", seed},
                        {"games", tally.games},
                        {"wins", tally.wins},
                        {"deaths", tally.deaths},
                        {"stuck", tally.stuck.size()},
                        {"stuck_games", tally.stuck},
                        {"turns", tally.turns},
                        {"mean_turns_of_a_win", mean_turns_of_a_win(tally)},
                        {"keys", tally.keys},
                        {"games_that_ran_out", tally.ran_out},
                        {"winners", tally.winners.figures()},
                        {"games_by_background", tally.by_background.games},
                        {"wins_by_background", tally.by_background.wins},
                        {"games_by_people", tally.by_people.games},
                        {"wins_by_people", tally.by_people.wins},
                        {"games_by_branch", tally.by_branch.games},
                        {"wins_by_branch", tally.by_branch.wins},
                        {"deaths_by_depth", tally.deaths_by_depth},
                        {"deaths_by_killer", tally.deaths_by_killer}};
  for (const Gap& gap : gaps_in(tally.usage)) {
    report[std::string(gap.field)] = gap.names;
  }
  if (tally.luck.all.games > 0) {
    report["luck"] = luck_json(tally.luck);
  }
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string text_report(const BatchTotals& tally, const std::string& seed) {
  std::string text = ui::fill("Seed {}: the bot won {}, in {} turns and {} keys.\n",
                              {ui::printable(seed), share(tally.wins, tally.games),
                               std::to_string(tally.turns), std::to_string(tally.keys)});
  if (tally.wins > 0) {
    text +=
        ui::fill("A win took {} turns on average.\n", {std::to_string(mean_turns_of_a_win(tally))});
  }
  for (const auto& [name, figure] : tally.winners.figures()) {
    std::string words = name;
    std::ranges::replace(words, '_', ' ');
    text += ui::fill("Winners' {}: {}\n", {words, figure});
  }
  text += ui::fill("Oil, food or healing ran out in {}.\n", {share(tally.ran_out, tally.games)});
  text += rates_section("Wins by background", tally.by_background) +
          rates_section("Wins by people", tally.by_people) +
          rates_section("Wins by branch entered", tally.by_branch) + deaths_sections(tally);
  text += ui::fill("\nStuck: {}\n", {std::to_string(tally.stuck.size())});
  for (const auto& [stuck_seed, place] : tally.stuck) {
    text += ui::fill("  {}{}\n", {ui::padded(stuck_seed + ' ', 22), place});
  }
  for (const Gap& gap : gaps_in(tally.usage)) {
    text += gap_section(gap);
  }
  return tally.luck.all.games > 0 ? text + luck_section(tally.luck) : text;
}

}  // namespace gloam::tools
