#include "daemon/viewing/replay/replay_bar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/base/system/durations.hpp"

namespace gloam::daemon::replay_bar {
namespace {

using protocol::Screen;
using protocol::Style;

constexpr Style bar_style{.foreground = 250, .reverse = true};
constexpr Style box_text{.foreground = 252};
constexpr Style box_edge{.foreground = 61};
constexpr Style box_title{.foreground = 214, .bold = true};
constexpr Style box_choice{.foreground = 222, .reverse = true};

/// Returns as many of the latest keys as fit, with the newest last.
std::string last_keys(const Timeline& timeline, int steps, int width) {
  std::string text;
  while (steps > 0) {
    const std::string word = timeline.steps()[--steps].name() + ' ';
    if (word == " " || std::ssize(text) + std::ssize(word) > width) {
      break;
    }
    text.insert(0, word);
  }
  return text;
}

void draw_box(Screen& screen, std::string_view title, const std::vector<std::string>& lines,
              std::string_view keys, int chosen_line = -1) {
  const int width = std::clamp(screen.size().columns, 4, 62);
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

int draw_line(Screen& screen, std::string_view text) {
  const auto [columns, rows] = screen.size();
  screen.write(0, rows - 1, std::string(columns, ' '), bar_style);
  return screen.write(1, rows - 1, text, bar_style);
}

void draw_bar(Screen& screen, const ReplayCursor& cursor, bool is_live) {
  const auto [columns, rows] = screen.size();
  const ReplaySource& source = cursor.source();
  const int shown = source.shown_step();
  const int length = source.length();
  const char* const state = cursor.is_playing()           ? "Playing"
                            : shown == length && !is_live ? "The end"
                                                          : "Paused";
  const auto with_gauge = [&](int width) {
    const std::string gauge(length == 0 ? width : std::int64_t{width} * shown / length, '=');
    return fmt::format("{:7} {:>3}x [{:{}}]", state, speed_factor(cursor.speed_notch()), gauge,
                       width);
  };
  if (const auto time = source.time()) {
    draw_line(screen, fmt::format("{} {} frame {}/{} | b bar  ? help  q leave", with_gauge(12),
                                  hours_clock(std::chrono::floor<std::chrono::seconds>(*time)),
                                  shown, length));
    return;
  }
  const int end = draw_line(
      screen, fmt::format("{} key {:>{}}/{}",
                          with_gauge(std::clamp(columns - 70, 10, 40) - (is_live ? 4 : 0)), shown,
                          std::to_string(length).size(), length));
  const std::string_view hints = is_live ? "| End live  ? help " : "| ? help  q leave ";
  const int hints_column = std::max(columns - static_cast<int>(hints.size()), end + 1);
  const std::string keys =
      last_keys(source.log()->timeline(), shown, std::min(hints_column - end - 2, 40));
  screen.write(hints_column - static_cast<int>(keys.size()), rows - 1, keys, bar_style);
  screen.write(hints_column, rows - 1, hints, bar_style);
}

std::vector<std::string> help_lines(const ReplaySource& source, bool is_live,
                                    bool offers_take_over) {
  const bool is_log = source.log() != nullptr;
  const bool has_turns = is_log && !source.log()->viewer().game().engine.is_guest();
  const char* const step = is_log ? "key" : "frame";
  std::vector<std::string> lines;
  const auto add_if = [&](bool applies, const char* keys, const std::string& effect) {
    if (applies) {
      lines.push_back(fmt::format("{:17}{}", keys, effect));
    }
  };
  add_if(true, "Space", "pause or play");
  add_if(true, "+ -", "faster, slower");
  add_if(true, "Left Right , .", fmt::format("one {} back or on", step));
  add_if(true, "PgUp PgDn", fmt::format("50 {}s back or on", step));
  add_if(has_turns, "[ ]", "previous or next depth");
  add_if(has_turns, "p n", "previous or next milestone");
  add_if(has_turns, "m", "pick a milestone from a list");
  add_if(has_turns, "g", "go to a turn, or a depth such as d3");
  add_if(!has_turns, "0 to 9", "to that tenth of the way");
  add_if(true, "Home End",
         is_live ? "the beginning, back to the live game" : "the beginning, the end");
  add_if(has_turns, "c i", "character sheet, pack; 1-4: a party's eyes");
  add_if(!is_log, "h j k l", "move over a screen larger than yours");
  add_if(true, "b", "hide or show the bar");
  add_if(offers_take_over, "t", "take over from here, as a practice game");
  add_if(true, "q Esc", "leave");
  return lines;
}

int draw_help(Screen& screen, const std::vector<std::string>& lines, int first) {
  const int hidden =
      std::max(static_cast<int>(lines.size()) - std::max(screen.size().rows - 3, 1), 0);
  first = std::clamp(first, 0, hidden);
  draw_box(screen, "Replay keys", {lines.begin() + first, lines.end() - (hidden - first)},
           hidden > 0 ? "Up Down scroll  Esc back" : "Any key closes this");
  return hidden;
}

void draw_milestones(Screen& screen, std::span<const protocol::Fields> milestones, int choice) {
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

}  // namespace gloam::daemon::replay_bar
