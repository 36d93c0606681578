#include "daemon/playback/playback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/playback/furniture.hpp"

namespace gloam::daemon {

Playback::Playback(Loop& loop, const Sandbox& sandbox, GameSoFar game, protocol::Size size,
                   Options options, Task on_change, std::optional<Timeline> timeline)
    : options_(options),
      on_change_(std::move(on_change)),
      transport_(loop, sandbox, std::move(game), picture_size(size),
                 options.is_live ? std::optional(50) : std::nullopt,
                 {.on_frame =
                      [this] {
                        take_waiting_keys();
                        on_change_();
                      },
                  .on_end =
                      [this] {
                        if (options_.is_live) {
                          wish_ = Wish::leave;
                        }
                        on_change_();
                      }},
                 std::move(timeline)) {
  transport_.set_paused(options.is_live);
}

// On the smallest terminal the bar covers the row of the game's key hints.
protocol::Size Playback::picture_size(protocol::Size size) {
  return {size.columns, size.rows > protocol::standard_size.rows ? size.rows - 1 : size.rows};
}

void Playback::resize(protocol::Size size) { transport_.viewer().resize(picture_size(size)); }

Playback::Wish Playback::take_wish() { return std::exchange(wish_, Wish::stay); }

void Playback::draw(protocol::Screen& screen) const {
  const Viewer& viewer = transport_.viewer();
  screen.clear();
  furniture::draw_picture(screen, viewer.screen());
  if (dialogue_ == Dialogue::help) {
    furniture::draw_help(screen, options_.is_live, offers_take_over());
  } else if (dialogue_ == Dialogue::milestones) {
    furniture::draw_milestones(screen, viewer.milestones(), choice_);
  }

  if (!viewer.has_frame()) {
    furniture::draw_line(screen, "Loading the replay...  q leaves");
  } else if (dialogue_ == Dialogue::going) {
    const std::string question = fmt::format("Go to a turn (0 to {}), or a depth such as d3: {}",
                                             viewer.end_status().number("turns"), typed_);
    const int end = furniture::draw_line(screen, question);
    screen.cursor = {std::min(end, screen.size().columns - 1), screen.size().rows - 1};
  } else if (dialogue_ == Dialogue::taking_over) {
    furniture::draw_line(screen,
                         fmt::format("Take over at turn {}, as an unranked practice game? (y/n)",
                                     viewer.status().number("turns")));
  } else if (!message_.empty()) {
    furniture::draw_line(screen, message_);
  } else if (shows_bar_) {
    furniture::draw_bar(screen, transport_, options_.is_live);
  }
}

}  // namespace gloam::daemon
