#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/store/games/stories.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

// A horizontal place is a percentage of the chart's width, so that the chart stretches and its text
// does not. A vertical place is in pixels.

struct ChartTick {
  std::int64_t value = 0;
  double place = 0;
};

/// The upright strip that is nearer to this sample than to any other.
struct ChartStrip {
  sql::Sample sample;
  double left = 0;
  double width = 0;
  /// The Tab key stops at only a few strips.
  bool is_stop = false;
};

struct ChartMark {
  sql::Milestone milestone;
  double place = 0;
};

/// Health and depth over the turns of a game.
struct CourseChart {
  /// The data of SVG paths.
  std::string health_line;
  std::string health_area;
  std::string max_health_line;
  std::string depth_line;
  std::string depth_area;

  std::vector<ChartTick> turn_ticks;
  std::vector<ChartTick> health_ticks;
  std::vector<ChartTick> depth_ticks;
  std::vector<ChartStrip> strips;
  std::vector<ChartMark> marks;
};

/// Empty if the story has no samples.
std::optional<CourseChart> course_chart(const sql::Story& story);

/// For the template `game_page/chart`, which also needs the game's `id`.
View course_chart_view(const CourseChart& chart);

}  // namespace gloam::web
