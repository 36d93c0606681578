#include "daemon/lobby/pages/live_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "daemon/lobby/look.hpp"
#include "daemon/lobby/pages/watch_page.hpp"
#include "daemon/system/text.hpp"

namespace gloam::daemon {
namespace {

constexpr std::array live_columns{"Player", "Character", "Depth",   "Turn",
                                  "Health", "Idle",      "Watchers"};

std::int64_t idle_seconds_of(const Stage& stage) {
  return std::chrono::floor<std::chrono::seconds>(stage.game().idle_time()).count();
}

/// Each column sorts first what a watcher would want first.
std::pair<std::int64_t, std::string> sort_key(const Stage& stage, std::size_t column) {
  const protocol::Fields status = stage.public_status();
  const std::array<std::int64_t, live_columns.size()> numbers{
      0,
      0,
      -status.number("depth"),
      -status.number("turns"),
      status.number("health"),
      idle_seconds_of(stage),
      -static_cast<std::int64_t>(stage.watcher_count())};
  return {numbers.at(column),
          (column == 1 ? status.text("background") : "") + lower_case(stage.player())};
}

std::string live_row(const std::array<std::string, live_columns.size()>& cells) {
  return fmt::format("{:<20} {:<14.14} {:>6} {:>7} {:>8} {:>7} {:>9}", cells[0], cells[1], cells[2],
                     cells[3], cells[4], cells[5], cells[6]);
}

}  // namespace

void LivePage::on_shown() {
  clock_.start(std::chrono::seconds(1), [this] {
    on_shown();
    visit().proceed();
  });
}

LivePage::Stages LivePage::sorted_stages() const {
  std::vector<std::pair<std::pair<std::int64_t, std::string>, std::shared_ptr<Stage>>> keyed;
  for (const auto& stage : visit().services().theatre.live_stages()) {
    keyed.emplace_back(sort_key(*stage, sort_column_), stage);
  }
  std::ranges::sort(keyed);
  Stages stages(keyed.size());
  std::ranges::transform(keyed, stages.begin(), [](const auto& entry) { return entry.second; });
  if (is_reversed_) {
    std::ranges::reverse(stages);
  }
  return stages;
}

int LivePage::selected_in(const Stages& stages) const {
  const auto found = std::ranges::find(stages, selected_game_,
                                       [](const auto& stage) { return stage->game().id(); });
  return found == stages.end() ? 0 : static_cast<int>(found - stages.begin());
}

void LivePage::on_key(protocol::Key key) {
  const char character = protocol::ascii(key);
  if (look::means_back(key)) {
    visit().go_back();
  } else if (character == 's' || key == protocol::Key::right || key == protocol::Key::left) {
    sort_column_ = (sort_column_ + (key == protocol::Key::left ? live_columns.size() - 1 : 1)) %
                   live_columns.size();
    is_reversed_ = false;
  } else if (character == 'r') {
    is_reversed_ = !is_reversed_;
  } else if (character == 'c') {
    visit().open<WatchPage>(nullptr);
  } else if (const Stages stages = sorted_stages(); stages.empty()) {
    return;
  } else if (key == protocol::Key::enter) {
    visit().open<WatchPage>(stages[selected_in(stages)]);
  } else if (const auto place =
                 look::scrolled(key, selected_in(stages), static_cast<int>(stages.size()) - 1,
                                look::table_rows(visit().size()))) {
    selected_game_ = stages[*place]->game().id();
  }
}

void LivePage::draw(protocol::Screen& screen) {
  look::draw_frame(screen, "Watch a game",
                   "Enter: watch  s: sort by the next column  r: reverse  c: surf  q: back");
  std::array<std::string, live_columns.size()> heading;
  std::ranges::copy(live_columns, heading.begin());
  heading.at(sort_column_) += is_reversed_ ? '^' : '*';
  const Stages stages = sorted_stages();
  const int selected = selected_in(stages);
  const int room = look::table_rows(screen.size());
  std::vector<std::string> rows(stages.size());
  for (int index = selected / room * room;
       index < std::min(selected + room, static_cast<int>(rows.size())); ++index) {
    const Stage& stage = *stages[index];
    const protocol::Fields status = stage.public_status();
    const std::int64_t idle = idle_seconds_of(stage);
    rows[index] = live_row(
        {stage.player(), status.text("background"), status.text("depth"), status.text("turns"),
         stage.so_far().is_withheld ? "withheld"
                                    : status.text("health") + '/' + status.text("max_health"),
         fmt::format("{}:{:02}", idle / 60, idle % 60), std::to_string(stage.watcher_count())});
  }
  look::draw_table(screen, rows.empty() ? "Nobody is playing." : live_row(heading), rows, selected);
}

}  // namespace gloam::daemon
