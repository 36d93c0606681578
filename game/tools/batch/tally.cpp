#include "game/tools/batch/tally.hpp"

#include <nlohmann/json.hpp>

#include "game/ui/words/text.hpp"

namespace gloam::tools {
namespace {

std::string share(std::int64_t part, std::int64_t whole) {
  return ui::fill("{} of {} ({}%)", {std::to_string(part), std::to_string(whole),
                                     std::to_string((100 * part + whole / 2) / whole)});
}

template <typename Whole>
std::string section(std::string_view title, const Counts& counts, Whole whole_for) {
  std::string text = counts.empty() ? "" : ui::fill("\n{}\n", {title});
  for (const auto& [name, count] : counts) {
    text += ui::fill("  {}{}\n", {ui::padded(name, 22), share(count, whole_for(name))});
  }
  return text;
}

}  // namespace

void Tally::add(const protocol::Fields& result) {
  const int won = result.text("outcome") == "won" ? 1 : 0;
  ++games;
  wins += won;
  turns += result.number("turns");
  keys += result.number("keys");
  ++games_by_background[result.text("background")];
  wins_by_background[result.text("background")] += won;
  if (result.text("outcome") == "died") {
    ++deaths;
    ++deaths_by_depth[result.text("depth")];
    ++deaths_by_killer[result.text("killer")];
  }
}

std::string json_report(const Tally& tally, const std::string& seed) {
  const nlohmann::json report{{"seed", seed},
                              {"games", tally.games},
                              {"wins", tally.wins},
                              {"deaths", tally.deaths},
                              {"turns", tally.turns},
                              {"keys", tally.keys},
                              {"games_by_background", tally.games_by_background},
                              {"wins_by_background", tally.wins_by_background},
                              {"deaths_by_depth", tally.deaths_by_depth},
                              {"deaths_by_killer", tally.deaths_by_killer}};
  return report.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string text_report(const Tally& tally, const std::string& seed) {
  const auto all_deaths = [&](const std::string&) { return tally.deaths; };
  return ui::fill("Seed {}: the bot won {}, in {} turns and {} keys.\n",
                  {ui::printable(seed), share(tally.wins, tally.games), std::to_string(tally.turns),
                   std::to_string(tally.keys)}) +
         section("Wins by background", tally.wins_by_background,
                 [&](const std::string& name) { return tally.games_by_background.at(name); }) +
         section("Deaths by depth", tally.deaths_by_depth, all_deaths) +
         section("Deaths by killer", tally.deaths_by_killer, all_deaths);
}

}  // namespace gloam::tools
