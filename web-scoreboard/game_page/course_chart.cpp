#include "web-scoreboard/game_page/course_chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "web-scoreboard/frame/wording.hpp"

namespace gloam::web {
namespace {

// From the top: health, a row of milestones, and depth, which grows downwards.
constexpr double health_top = 8;
constexpr double health_bottom = 148;
constexpr double marks_middle = 168;
constexpr double depth_top = 188;
constexpr double depth_bottom = 278;

constexpr std::size_t most_chart_stops = 8;

/// Maps values from 0 to `most`, which is never 0, to places from `start` to `end`.
struct ChartAxis {
  double place_of(std::int64_t value) const {
    return start + (end - start) * static_cast<double>(std::clamp<std::int64_t>(value, 0, most)) /
                       static_cast<double>(most);
  }

  /// Ticks are at multiples of 1, 2 or 5 times a power of ten.
  std::vector<ChartTick> ticks(std::int64_t most_steps) const {
    std::int64_t step = 1;
    for (int round = 0; most / step > most_steps; ++round) {
      step = round % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    std::vector<ChartTick> found;
    for (std::int64_t value = 0; value <= most; value += step) {
      found.push_back({value, place_of(value)});
    }
    return found;
  }

  std::int64_t most;
  double start;
  double end;
};

using Measure = std::int64_t sql::Sample::*;

std::int64_t highest_of(const std::vector<sql::Sample>& samples, Measure measure) {
  // The ceiling is far above real play, and far below where arithmetic overflows.
  constexpr std::int64_t ceiling = 1'000'000'000;
  return std::clamp<std::int64_t>(std::ranges::max(samples, {}, measure).*measure, 1, ceiling);
}

enum class LineShape { slope, step };

// The line spans the whole chart, so that even one sample shows.
std::string line_through(const std::vector<sql::Sample>& samples, Measure measure,
                         const ChartAxis& turns, const ChartAxis& axis, LineShape shape) {
  std::string path = fmt::format("M0 {:.1f}", axis.place_of(samples.front().*measure));
  for (const sql::Sample& sample : samples) {
    const double across = turns.place_of(sample.turn);
    const double down = axis.place_of(sample.*measure);
    path += shape == LineShape::step ? fmt::format("H{:.2f}V{:.1f}", across, down)
                                     : fmt::format("L{:.2f} {:.1f}", across, down);
  }
  return path + "H100";
}

std::vector<ChartStrip> strips_around(const std::vector<sql::Sample>& samples,
                                      const ChartAxis& turns) {
  const std::size_t stride = (samples.size() + most_chart_stops - 1) / most_chart_stops;
  std::vector<ChartStrip> strips;
  double left = turns.start;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const std::size_t later = samples.size() - 1 - index;
    const double right = later == 0 ? turns.end
                                    : std::max(left, (turns.place_of(samples[index].turn) +
                                                      turns.place_of(samples[index + 1].turn)) /
                                                         2);
    // Tab stops are counted from the end, which is the moment that most readers want.
    strips.push_back({samples[index], left, right - left, later % stride == 0});
    left = right;
  }
  return strips;
}

std::string chart_number(double value) { return fmt::format("{:.2f}", value); }

Views chart_tick_views(const std::vector<ChartTick>& ticks) {
  Views views;
  for (const ChartTick& tick : ticks) {
    views.push_back({{"label", grouped(tick.value)}, {"place", chart_number(tick.place)}});
  }
  return views;
}

}  // namespace

std::optional<CourseChart> course_chart(const sql::Story& story) {
  using sql::Sample;
  const std::vector<Sample>& samples = story.samples;
  if (samples.empty()) {
    return std::nullopt;
  }
  const ChartAxis turns{highest_of(samples, &Sample::turn), 0, 100};
  const ChartAxis health{
      std::max(highest_of(samples, &Sample::health), highest_of(samples, &Sample::max_health)),
      health_bottom, health_top};
  const ChartAxis depth{highest_of(samples, &Sample::depth), depth_top, depth_bottom};

  CourseChart chart{
      .health_line = line_through(samples, &Sample::health, turns, health, LineShape::slope),
      .max_health_line =
          line_through(samples, &Sample::max_health, turns, health, LineShape::slope),
      .depth_line = line_through(samples, &Sample::depth, turns, depth, LineShape::step),
      .turn_ticks = turns.ticks(5),
      .health_ticks = health.ticks(4),
      .depth_ticks = depth.ticks(4),
      .strips = strips_around(samples, turns)};
  chart.health_area = fmt::format("{}V{}H0Z", chart.health_line, health_bottom);
  chart.depth_area = fmt::format("{}V{}H0Z", chart.depth_line, depth_top);
  for (const sql::Milestone& milestone : story.milestones) {
    // The line of depth already shows each arrival.
    if (milestone.kind != "depth") {
      chart.marks.push_back({milestone, turns.place_of(milestone.turn)});
    }
  }
  return chart;
}

View course_chart_view(const CourseChart& chart) {
  Views strips;
  for (const auto& [sample, left, width, is_stop] : chart.strips) {
    strips.push_back(
        {{"turn", sample.turn},
         {"label",
          fmt::format("Turn {}: health {} of {}, depth {}", grouped(sample.turn),
                      std::max<std::int64_t>(sample.health, 0), sample.max_health, sample.depth)},
         {"left", chart_number(left)},
         {"width", chart_number(width)},
         {"tabindex", is_stop ? 0 : -1}});
  }
  Views marks;
  for (const auto& [milestone, place] : chart.marks) {
    marks.push_back({{"event", milestone.event},
                     {"kind", milestone.kind},
                     {"label", fmt::format("Turn {}: {}", grouped(milestone.turn), milestone.text)},
                     {"place", chart_number(place)}});
  }
  return {{"health_line", chart.health_line},
          {"health_area", chart.health_area},
          {"max_health_line", chart.max_health_line},
          {"depth_line", chart.depth_line},
          {"depth_area", chart.depth_area},
          {"turn_ticks", chart_tick_views(chart.turn_ticks)},
          {"health_ticks", chart_tick_views(chart.health_ticks)},
          {"depth_ticks", chart_tick_views(chart.depth_ticks)},
          {"marks_middle", chart_number(marks_middle)},
          {"bottom", chart_number(depth_bottom)},
          {"strips", strips},
          {"marks", marks}};
}

}  // namespace gloam::web
