#include "daemon/viewing/replay/replay_player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/base/system/text.hpp"
#include "daemon/viewing/replay/replay_bar.hpp"

namespace gloam::daemon {

ReplayPlayer::ReplayPlayer(Loop& loop, std::unique_ptr<ReplaySource> source, Options options,
                           Task on_change)
    : options_(options),
      on_change_(std::move(on_change)),
      cursor_(loop, std::move(source),
              {.on_frame =
                   [this] {
                     take_waiting_keys();
                     on_change_();
                   },
               .on_end =
                   [this] {
                     if (options_.is_live) {
                       action_ = Action::leave;
                     }
                     on_change_();
                   }}) {
  if (!options.is_live && !options.starts_paused) {
    cursor_.play();
  }
}

// On the smallest terminal the bar covers the row of the game's key hints.
protocol::Size ReplayPlayer::picture_size(protocol::Size size) {
  return {size.columns, size.rows > protocol::standard_size.rows ? size.rows - 1 : size.rows};
}

void ReplayPlayer::resize(protocol::Size size) {
  if (LogSource* const log = cursor_.log()) {
    log->viewer().resize(picture_size(size));
  }
}

ReplayPlayer::Action ReplayPlayer::take_action() { return std::exchange(action_, Action::stay); }

void ReplayPlayer::draw(protocol::Screen& screen) {
  const ReplaySource& source = cursor_.source();
  const LogSource* const log = source.log();
  screen.clear();
  viewport_.draw(screen, source.screen());
  if (log != nullptr && screen.cursor && screen.cursor->row == screen.size().rows - 1) {
    screen.cursor.reset();  // The cursor would be in the bar.
  }
  if (dialogue_ == Dialogue::help) {
    hidden_help_lines_ = replay_bar::draw_help(
        screen, replay_bar::help_lines(source, options_.is_live, offers_take_over()), choice_);
  } else if (dialogue_ == Dialogue::milestones) {
    replay_bar::draw_milestones(screen, log->viewer().milestones(), choice_);
  }

  // A viewer that fails says so on its own screen.
  if (log == nullptr && !source.failure().empty()) {
    replay_bar::draw_line(screen, as_sentence(source.failure()));
  } else if (!source.has_frame()) {
    replay_bar::draw_line(screen, "Loading the replay...  q leaves");
  } else if (dialogue_ == Dialogue::going) {
    const std::string question = fmt::format("Go to a turn (0 to {}), or a depth such as d3: {}",
                                             log->viewer().end_status().number("turns"), typed_);
    const int end = replay_bar::draw_line(screen, question);
    screen.cursor = {std::min(end, screen.size().columns - 1), screen.size().rows - 1};
  } else if (dialogue_ == Dialogue::taking_over) {
    replay_bar::draw_line(screen,
                          fmt::format("Take over at turn {}, as an unranked practice game? (y/n)",
                                      log->viewer().status().number("turns")));
  } else if (!message_.empty()) {
    replay_bar::draw_line(screen, message_);
  } else if (shows_bar_) {
    replay_bar::draw_bar(screen, cursor_, options_.is_live);
  }
}

}  // namespace gloam::daemon
