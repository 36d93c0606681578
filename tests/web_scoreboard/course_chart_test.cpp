#include "web-scoreboard/game_page/course_chart.hpp"

#include <catch2/catch.hpp>

#include <algorithm>
#include <limits>

namespace gloam::test {
namespace {

std::vector<std::int64_t> tick_values(const std::vector<web::ChartTick>& ticks) {
  std::vector<std::int64_t> values(ticks.size());
  std::ranges::transform(ticks, values.begin(), &web::ChartTick::value);
  return values;
}

void check_strips_tile_the_chart(const web::CourseChart& chart) {
  double edge = 0;
  for (const web::ChartStrip& strip : chart.strips) {
    REQUIRE(strip.left == Approx(edge));
    REQUIRE(strip.width >= 0);
    edge += strip.width;
  }
  CHECK(edge == Approx(100));
}

}  // namespace

TEST_CASE("a story without samples has no chart") {
  CHECK_FALSE(web::course_chart({.milestones = {{"unique", "slew a rat", 5, 9}}}));
}

TEST_CASE("a game of at most one turn has level lines across its chart") {
  const std::int64_t turn = GENERATE(0, 1);
  const auto chart = web::course_chart({.samples = {{turn, 20, 40, 0}}}).value();
  CHECK(chart.health_line == (turn == 0 ? "M0 78.0L0.00 78.0H100" : "M0 78.0L100.00 78.0H100"));
  CHECK(tick_values(chart.turn_ticks) == std::vector<std::int64_t>{0, 1});
  REQUIRE(chart.strips.size() == 1);
  CHECK(chart.strips[0].is_stop);
  check_strips_tile_the_chart(chart);
}

TEST_CASE("health rises and depth sinks in steps") {
  const auto chart =
      web::course_chart(
          {.milestones = {{"depth", "went down", 50, 4}, {"unique", "slew a rat", 150, 9}},
           .samples = {{0, 40, 40, 0}, {50, 20, 40, 1}, {200, -7, 40, 2}}})
          .value();
  CHECK(chart.health_line == "M0 8.0L0.00 8.0L25.00 78.0L100.00 148.0H100");
  CHECK(chart.depth_line == "M0 188.0H0.00V188.0H25.00V233.0H100.00V278.0H100");
  CHECK(chart.strips.at(1).left == Approx(12.5));
  CHECK(chart.strips.at(1).width == Approx(50));
  REQUIRE(chart.marks.size() == 1);
  CHECK(chart.marks[0].place == Approx(75));
}

TEST_CASE("a long game has round ticks and few stops for the keyboard") {
  sql::Story story;
  for (std::int64_t index = 1; index <= 240; ++index) {
    story.samples.push_back({41 * index, index, 260, index / 12});
  }
  const auto chart = web::course_chart(story).value();
  CHECK(tick_values(chart.turn_ticks) == std::vector<std::int64_t>{0, 2000, 4000, 6000, 8000});
  CHECK(tick_values(chart.health_ticks) == std::vector<std::int64_t>{0, 100, 200});
  CHECK(tick_values(chart.depth_ticks) == std::vector<std::int64_t>{0, 5, 10, 15, 20});
  CHECK(std::ranges::count(chart.strips, true, &web::ChartStrip::is_stop) == 8);
  CHECK(chart.strips.back().is_stop);
  check_strips_tile_the_chart(chart);
}

TEST_CASE("absurd samples stay inside the chart") {
  constexpr std::int64_t huge = std::numeric_limits<std::int64_t>::max();
  const auto chart =
      web::course_chart(
          {.milestones = {{"unique", "slew a rat", -5, 0}},
           .samples = {{huge, huge, 0, -huge}, {huge, -huge, 0, huge}, {-3, 0, 0, 0}}})
          .value();
  CHECK(chart.health_line == "M0 8.0L100.00 8.0L100.00 148.0L0.00 148.0H100");
  CHECK(chart.turn_ticks.size() <= 6);
  CHECK(chart.marks.at(0).place == 0);
  check_strips_tile_the_chart(chart);
}

}  // namespace gloam::test
