#include "web-scoreboard/pages/results_chart.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {
namespace {

/// The minimum keeps the bars narrow when there are few games.
constexpr std::size_t fewest_chart_columns = 16;
constexpr double bar_share_of_column = 0.7;
/// A game that scored nothing still shows.
constexpr double least_bar_height = 0.015;

std::string svg_share(double share) { return fmt::format("{:.2f}%", 100 * share); }

/// Returns a round, even number that is no less than the best score.
std::int64_t axis_top(std::int64_t best) {
  constexpr std::int64_t highest_step = 100'000'000'000'000'000;
  std::int64_t step = 2;
  while (best / 10 >= step && step < highest_step) {
    step *= 10;
  }
  return std::clamp<std::int64_t>((best - 1) / step + 1, 1, 10) * step;
}

}  // namespace

View results_chart_view(const sql::GameList& games) {
  std::int64_t best = 0;
  std::int64_t wins = 0;
  for (const sql::GameSummary& game : games) {
    best = std::max(best, game.facts.number("score"));
    wins += game.facts.text("outcome") == "won" ? 1 : 0;
  }
  const std::int64_t top = axis_top(best);
  const double column = 1.0 / static_cast<double>(std::max(games.size(), fewest_chart_columns));

  Views bars;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const sql::GameSummary& game = games[games.size() - 1 - index];
    const std::int64_t score = game.facts.number("score");
    const double height =
        std::clamp(static_cast<double>(score) / static_cast<double>(top), least_bar_height, 1.0);
    const double middle = (static_cast<double>(index) + 0.5) * column;
    const double width = column * bar_share_of_column;
    bars.push_back({{"id", game.id},
                    {"outcome", game.facts.text("outcome")},
                    {"is_win", game.facts.text("outcome") == "won"},
                    {"cause", game.facts.text("cause")},
                    {"score", grouped(score)},
                    {"middle", svg_share(middle)},
                    {"x", svg_share(middle - width / 2)},
                    {"y", svg_share(1 - height)},
                    {"width", svg_share(width)},
                    {"height", svg_share(height)}});
  }
  return {{"bars", bars},
          {"top", grouped(top)},
          {"half", grouped(top / 2)},
          {"best", grouped(best)},
          {"wins", counted(wins, "win")},
          {"count", counted(std::ssize(games), "game")}};
}

}  // namespace gloam::web
