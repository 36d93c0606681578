#include "game/tools/batch/winner_totals.hpp"

#include <algorithm>
#include <numeric>

namespace gloam::tools {

void WinnerTotals::add(const PlayedGame& game) {
  constexpr int casts_of_a_caster = 200;
  if (game.result.text("outcome") != "won") {
    return;
  }
  const std::vector<bool>& skills = game.usage.skills_learned;
  Winner winner{game.result.text("background"),
                skills,
                {{"median_nodes", static_cast<int>(std::count(skills.begin(), skills.end(), true))},
                 {"median_spells", game.standing.spells},
                 {"median_gold", static_cast<int>(game.result.number("gold"))},
                 {"median_kills", static_cast<int>(game.result.number("kills"))}}};
  const std::vector<int>& casts = game.standing.deep_casts;
  if (const int all = std::accumulate(casts.begin(), casts.end(), 0); all >= casts_of_a_caster) {
    winner.counts["median_percent_of_commonest_spell"] = 100 * std::ranges::max(casts) / all;
  }
  winners_.push_back(std::move(winner));
}

std::map<std::string, int> WinnerTotals::figures() const {
  std::map<std::string, std::vector<int>> lists;
  std::int64_t shared = 0;
  std::int64_t owned = 0;
  for (const Winner& one : winners_) {
    for (const auto& [name, count] : one.counts) {
      lists[name].push_back(count);
    }
    for (const Winner& other : winners_) {
      for (std::size_t skill = 0;
           &one != &other && one.background == other.background && skill < one.skills.size();
           ++skill) {
        owned += one.skills[skill] ? 1 : 0;
        shared += one.skills[skill] && other.skills[skill] ? 1 : 0;
      }
    }
  }
  std::map<std::string, int> figures;
  for (auto& [name, list] : lists) {
    std::ranges::sort(list);
    figures[name] = list[list.size() / 2];
  }
  if (owned > 0) {
    figures["percent_of_nodes_shared"] = static_cast<int>(100 * shared / owned);
  }
  return figures;
}

}  // namespace gloam::tools
