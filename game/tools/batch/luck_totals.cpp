#include "game/tools/batch/luck_totals.hpp"

#include <bit>

#include "game/engine/run/luck_test.hpp"

namespace gloam::tools {

void LuckCounts::add(const LuckCounts& more) {
  games += more.games;
  flagged_at_20 += more.flagged_at_20;
  flagged_at_million += more.flagged_at_million;
  commands_tried += more.commands_tried;
  risks += more.risks;
  deaths += more.deaths;
  deaths_foreseen += more.deaths_foreseen;
}

LuckCounts count_luck(const protocol::Setup& setup, const protocol::Log& log) {
  engine::LuckTest test(setup);
  double product = 1;
  int risks = 0;
  for (const protocol::Event& event : log) {
    if (const auto risk = test.apply(event)) {
      product *= (risk->survivals + 1.0) / (engine::LuckTest::trials + 1);
      ++risks;
    }
  }
  return {.games = 1,
          .flagged_at_20 = product < 0.05 ? 1 : 0,
          .flagged_at_million = product < 1e-6 ? 1 : 0,
          .commands_tried = test.commands_tried(),
          .risks = risks,
          .deaths = test.run().game().has_died() ? 1 : 0,
          .deaths_foreseen = test.foresaw_death() ? 1 : 0};
}

void LuckTotals::add(int deaths_undone, const LuckCounts& game) {
  all.add(game);
  bands[static_cast<int>(std::bit_floor(static_cast<unsigned>(deaths_undone)))].add(game);
}

}  // namespace gloam::tools
