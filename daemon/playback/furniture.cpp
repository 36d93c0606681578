#include "daemon/playback/furniture.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gloam::daemon::furniture {
namespace {

using protocol::Screen;
using protocol::Style;

constexpr Style bar_style{.foreground = 250, .reverse = true};
constexpr Style box_text{.foreground = 252};
constexpr Style box_edge{.foreground = 61};
constexpr Style box_title{.foreground = 214, .bold = true};
constexpr Style box_choice{.foreground = 222, .reverse = true};

/// As many as fit, with the newest last.
std::string last_keys(const Timeline& timeline, int steps, int width) {
  std::string text;
  while (steps > 0) {
    const Timeline::Step& step = timeline.steps()[--steps];
    const std::string word = step.key           ? protocol::name(*step.key) + ' '
                             : step.is_time_out ? "(time) "
                                                : "";
    if (word.empty() || std::ssize(text) + std::ssize(word) > width) {
      break;
    }
    text.insert(0, word);
  }
  return text;
}

void draw_box(Screen& screen, std::string_view title, const std::vector<std::string>& lines,
              std::string_view keys, int chosen_line = -1) {
  constexpr int width = 62;
  const int height = static_cast<int>(lines.size()) + 2;
  const int left = std::max((screen.size().columns - width) / 2, 0);
  const int top = std::max((screen.size().rows - 1 - height) / 2, 0);
  const int right = left + width - 1;
  const int bottom = top + height - 1;
  for (int column = left; column < right; ++column) {
    screen.put(column, top, {'-', u'\u2500', box_edge});
    screen.put(column, bottom, {'-', u'\u2500', box_edge});
  }
  for (int index = 0; index < std::ssize(lines); ++index) {
    const int row = top + 1 + index;
    screen.put(left, row, {'|', u'\u2502', box_edge});
    screen.write(
        left + 1, row,
        fmt::format("{0}{1:{2}.{2}}", index == chosen_line ? '>' : ' ', lines[index], width - 3),
        index == chosen_line ? box_choice : box_text);
    screen.put(right, row, {'|', u'\u2502', box_edge});
  }
  screen.put(left, top, {'+', u'\u250c', box_edge});
  screen.put(right, top, {'+', u'\u2510', box_edge});
  screen.put(left, bottom, {'+', u'\u2514', box_edge});
  screen.put(right, bottom, {'+', u'\u2518', box_edge});
  screen.write(left + 2, top, fmt::format(" {} ", title), box_title);
  screen.write(left + 2, bottom, fmt::format(" {} ", keys), box_text);
  screen.cursor.reset();
}

}  // namespace

void draw_picture(Screen& screen, const Screen& picture) {
  for (int row = 0; row < picture.size().rows; ++row) {
    for (int column = 0; column < picture.size().columns; ++column) {
      screen.put(column, row, picture.at(column, row));
    }
  }
  if (const auto& cursor = picture.cursor;
      cursor && cursor->column < screen.size().columns && cursor->row < screen.size().rows - 1) {
    screen.cursor = cursor;
  }
}

int draw_line(Screen& screen, std::string_view text) {
  const auto [columns, rows] = screen.size();
  screen.write(0, rows - 1, std::string(columns, ' '), bar_style);
  return screen.write(1, rows - 1, text, bar_style);
}

void draw_bar(Screen& screen, const Transport& transport, bool is_live) {
  const auto [columns, rows] = screen.size();
  const Timeline& timeline = transport.timeline();
  const int shown = timeline.steps_within(transport.shown_position());
  const int length = timeline.length();
  const char* const state = transport.is_playing()        ? "Playing"
                            : shown == length && !is_live ? "The end"
                                                          : "Paused";
  const int gauge_width = std::clamp(columns - 70, 10, 40) - (is_live ? 4 : 0);
  const std::string gauge(length == 0 ? gauge_width : gauge_width * shown / length, '=');
  const int end = draw_line(
      screen, fmt::format("{:7} {:>4} [{:{}}] key {:>{}}/{}", state, transport.speed_text(), gauge,
                          gauge_width, shown, std::to_string(length).size(), length));
  const std::string_view hints = is_live ? "| End live  ? help " : "| ? help  q leave ";
  const int hints_column = std::max(columns - static_cast<int>(hints.size()), end + 1);
  const std::string keys = last_keys(timeline, shown, std::min(hints_column - end - 2, 40));
  screen.write(hints_column - static_cast<int>(keys.size()), rows - 1, keys, bar_style);
  screen.write(hints_column, rows - 1, hints, bar_style);
}

void draw_help(Screen& screen, bool is_live, bool offers_take_over) {
  std::vector<std::string> lines{
      "Space            pause or play",
      "+ -              faster, slower",
      "Left Right , .   one key back or on",
      "PgUp PgDn        50 keys back or on",
      "[ ]              previous or next depth",
      "p n              previous or next milestone",
      "m                pick a milestone from a list",
      "g                go to a turn, or a depth such as d3",
      is_live ? "Home End         the beginning, back to the live game"
              : "Home End         the beginning, the end",
      "c i              character sheet, pack",
      "b                hide or show the bar",
  };
  if (offers_take_over) {
    lines.emplace_back("t                take over from here, as a practice game");
  }
  lines.emplace_back("q Esc            leave");
  draw_box(screen, "Replay keys", lines, "Any key closes this");
}

void draw_milestones(Screen& screen, const std::vector<protocol::Fields>& milestones, int choice) {
  const int count = static_cast<int>(milestones.size());
  const int shown = std::min(count, std::max(screen.size().rows - 5, 1));
  const int first = std::clamp(choice - shown / 2, 0, count - shown);
  std::vector<std::string> lines(shown);
  for (int index = 0; index < shown; ++index) {
    const protocol::Fields& milestone = milestones[first + index];
    lines[index] = fmt::format("{:>6}  {}", milestone.number("turn"), milestone.text("text"));
  }
  draw_box(screen, "Milestones, by turn", lines, "Up Down choose  Enter go  Esc back",
           choice - first);
}

}  // namespace gloam::daemon::furniture
