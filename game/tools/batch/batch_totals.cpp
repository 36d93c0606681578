#include "game/tools/batch/batch_totals.hpp"

#include <algorithm>
#include <sstream>

#include "game/content/places/place.hpp"

namespace gloam::tools {
namespace {

void merge(std::vector<bool>& sum, const std::vector<bool>& more) {
  sum.resize(more.size());
  for (std::size_t row = 0; row < more.size(); ++row) {
    sum[row] = sum[row] || more[row];
  }
}

}  // namespace

void WinRates::add(const std::string& name, bool won) {
  ++games[name];
  wins[name] += won ? 1 : 0;
}

void BatchTotals::add(const std::string& seed, const PlayedGame& game) {
  const protocol::Fields& result = game.result;
  const bool won = result.text("outcome") == "won";
  ++games;
  wins += won ? 1 : 0;
  turns += result.number("turns");
  turns_of_wins += won ? result.number("turns") : 0;
  keys += result.number("keys");
  ran_out += game.standing.has_run_out ? 1 : 0;
  winners.add(game);
  // A party has no one background or people.
  if (!result.text("background").empty()) {
    by_background.add(result.text("background"), won);
    by_people.add(result.text("people"), won);
  }

  std::istringstream branches(result.text("branches"));
  for (std::string branch; std::getline(branches, branch, ',');) {
    by_branch.add(branch, won);
  }
  if (result.text("outcome") == "died") {
    ++deaths;
    const bool on_way_back = result.text("place") == about(content::Place::ascent).name;
    ++deaths_by_depth[on_way_back ? "ascent" : result.text("depth")];
    ++deaths_by_killer[result.text("killer")];
  } else if (!won) {
    stuck[seed] = result.text("place") + ", depth " + result.text("depth");
  }
  merge(usage.monsters_met, game.usage.monsters_met);
  merge(usage.items_seen, game.usage.items_seen);
  merge(usage.items_used, game.usage.items_used);
  merge(usage.spells_used, game.usage.spells_used);
  merge(usage.skills_learned, game.usage.skills_learned);
}

}  // namespace gloam::tools
